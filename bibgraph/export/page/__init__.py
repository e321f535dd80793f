"""The map's template and scripts, and what Python works out for them."""
