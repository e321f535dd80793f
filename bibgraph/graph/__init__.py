"""The two stores: loading evidence, deduplicating it, and reading the graph."""
