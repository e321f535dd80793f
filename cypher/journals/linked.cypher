// How many publications are linked to an imported journal.
MATCH (p:Publication)-[:PUBLISHED_IN]->(j:Journal)
WHERE p.bibgraph_id IS NOT NULL AND j.bibgraph_id IS NOT NULL
RETURN count(p)
