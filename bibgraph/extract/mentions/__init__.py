"""Citations in running text, resolved against the document's own list."""
