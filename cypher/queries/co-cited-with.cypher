// Co-citation: the works most often cited together with a work
WITH '' AS typed // key: a key such as 'Lewis 1973'; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH work, typed
ORDER BY work.key = typed DESC, work.cited_by DESC, work.key LIMIT 1
MATCH (work)<-[:CITES]-(paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL
MATCH (paper)-[:CITES]->(other:Publication)
WITH work, other, count(*) AS documents
WHERE other.bibgraph_id <> work.bibgraph_id
RETURN work.key AS key, other.key AS cited_with, documents, other.title AS title
ORDER BY documents DESC, cited_with
LIMIT 20 // top: how many rows
