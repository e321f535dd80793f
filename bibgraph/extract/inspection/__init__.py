"""Show the work: what was found in a document, as a text report or drawn on its pages."""
