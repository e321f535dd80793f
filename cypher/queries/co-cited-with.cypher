// Co-cited with a work: what is most often cited beside it
WITH "" AS typed // key: a key such as "Lewis 1973"; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH work.bibgraph_id AS id, work.key AS key
ORDER BY work.key = typed DESC, work.cited_by DESC, work.key LIMIT 1
MATCH (:Publication {bibgraph_id: id})<-[:CITES]-(paper:Publication)-[:CITES]->(other:Publication)
WHERE paper.bibgraph_id IS NOT NULL AND other.bibgraph_id <> id
RETURN key, other.key AS cited_with, count(*) AS documents
ORDER BY documents DESC, cited_with
LIMIT 20 // top: how many rows
