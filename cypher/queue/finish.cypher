// Leave a receipt for `enqueue --wait`, in the transaction that writes the job's evidence.
UNWIND $rows AS row
MERGE (d:Delivery {bibgraph_id: row.id})
SET d.run = row.run, d.receipt = row.receipt
