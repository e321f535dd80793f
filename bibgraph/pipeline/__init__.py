"""From sources to records to the graph: workers, batches and failures."""
