// Picture of one work and its neighbours, for Neo4j Browser
WITH "" AS typed // key: a key such as "Lewis 1973"; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH work.bibgraph_id AS id
ORDER BY work.key = typed DESC, work.cited_by DESC, work.key LIMIT 1
MATCH (work:Publication {bibgraph_id: id})
OPTIONAL MATCH (work)-[c:CITES]-(other:Publication)
WHERE other.bibgraph_id IS NOT NULL
RETURN work, c AS cites, other
ORDER BY cites.weight DESC, other.key
LIMIT 50 // top: how many citations
