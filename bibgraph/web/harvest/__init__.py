"""Fetching a journal's site into a WARC file."""
