"""What travels: a job to a worker through the broker, and a receipt back through Neo4j."""

from dataclasses import dataclass, field
from hashlib import sha256

from bibgraph.config import Config
from bibgraph.pipeline.extraction import Options
from bibgraph.pipeline.ingest import Summary
from bibgraph.settings import Settings
from bibgraph.sources.location import Location

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Method:
    """How to read a file. Workers have no configuration of their own, so that all read alike."""

    settings: Settings
    parser: str | None
    timeout: float | None
    grobid: str | None
    grobid_concurrency: int
    metadata: str | None

    def options(self, jobs: int) -> Options:
        given = {name: getattr(self, name) for name in self.__slots__ if name != "settings"}
        return Options(config=Config.fixed(self.settings), jobs=jobs, **given)


@dataclass(frozen=True, slots=True)
class Job:
    run: str
    location: Location
    method: Method
    watched: bool  # someone waits for the receipt
    format: int = FORMAT

    @property
    def id(self) -> str:
        return f"{self.run}:{sha256(self.location.path.encode()).hexdigest()[:24]}"


@dataclass(slots=True)
class Receipt:
    summary: Summary = field(default_factory=Summary)
    hashes: dict[str, str] = field(default_factory=dict)  # by path
