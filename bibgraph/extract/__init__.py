"""Document to Record. Extraction is pure: no database, no network."""
