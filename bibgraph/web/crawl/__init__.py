"""Citations and metadata from Semantic Scholar, OpenAlex and Crossref."""
