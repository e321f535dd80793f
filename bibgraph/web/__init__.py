"""Everything that goes online. It returns Records, and knows nothing of the graph."""
