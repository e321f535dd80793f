"""Names, years, titles and identifiers, and the comparison of two works. Pure functions only."""
