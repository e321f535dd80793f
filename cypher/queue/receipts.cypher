// The receipts of a run that have not been collected yet.
MATCH (d:Delivery {run: $run})
WHERE d.bibgraph_id IS NOT NULL
RETURN d.bibgraph_id, d.receipt
LIMIT 5000
