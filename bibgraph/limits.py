"""What one document may cost. Each limit lies above a scanned book of 2,000 pages."""

import os

MB = 1 << 20
GB = 1 << 30

MAX_FILE_BYTES = 4 * GB
MAX_EXPANDED_BYTES = 2 * GB  # one member of an archive
MAX_PAGES = 5_000

NO_MEMORY = "it needs more memory than this machine allows"


def all_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def seconds_for(size: int) -> float:
    """How long a file of this many bytes may take. Each page of OCR restarts the clock."""
    return 120 + 30 * size / MB


def memory_for(size: int) -> int:
    """How many bytes a worker may hold while it reads a file of this size."""
    return 4 * GB + 2 * size
