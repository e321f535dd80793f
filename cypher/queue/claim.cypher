// Count an attempt at each job before it is read, so that one which kills its workers is noticed.
UNWIND $rows AS row
MERGE (d:Delivery {bibgraph_id: row.id})
SET d.attempts = coalesce(d.attempts, 0) + 1
RETURN row.id, d.attempts
