"""Measures of the citation graph as a whole: its camps, and how central each work is."""
