"""Document to Record. Extraction is pure: no database, no network."""

# Raise this whenever the same file would give another record: ingest then reads it again.
VERSION = 5
