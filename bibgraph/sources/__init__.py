"""Finding files: folders, fsspec URLs, archives and the exports of reference managers."""
