// Delete deliveries whose receipt has been collected, or is not wanted.
UNWIND $rows AS id
MATCH (d:Delivery {bibgraph_id: id})
DELETE d
