// Coupled with a paper: which papers share most of its references
WITH "" AS typed // key: a key such as "Lewis 1973"; if empty, the most cited corpus paper
MATCH (paper:Publication)
WHERE paper.key STARTS WITH typed AND paper.bibgraph_id IS NOT NULL
WITH paper.bibgraph_id AS id, paper.key AS key
ORDER BY paper.key = typed DESC, paper.in_corpus DESC, paper.cited_by DESC, paper.key LIMIT 1
MATCH (:Publication {bibgraph_id: id})-[:CITES]->(work:Publication)<-[:CITES]-(other:Publication)
WHERE work.bibgraph_id IS NOT NULL AND other.bibgraph_id <> id
RETURN key, other.key AS coupled_with, count(*) AS shared
ORDER BY shared DESC, coupled_with
LIMIT 20 // top: how many rows
