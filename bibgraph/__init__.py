"""Turn a folder of scholarly PDFs into a weighted citation graph."""

__version__ = "0.1.0"
