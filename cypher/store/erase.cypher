// Neo4j only: deletes bibgraph's nodes, a batch at a time. Each statement is repeated until it
// returns 0.
MATCH (n:File) WHERE n.bibgraph_id IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*);
MATCH (n:Document) WHERE n.bibgraph_id IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*);
MATCH (n:Publication) WHERE n.bibgraph_id IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*);
MATCH (n:Variant) WHERE n.bibgraph_id IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*);
MATCH (n:Person) WHERE n.bibgraph_id IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*);
MATCH (n:Journal) WHERE n.bibgraph_id IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*);
MATCH (n:Correction) WHERE n.bibgraph_id IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*);
MATCH (n:Setting) WHERE n.bibgraph_id IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*);
MATCH (n:Task) WHERE n.bibgraph_id IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*);
MATCH (n:Delivery) WHERE n.bibgraph_id IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*);
