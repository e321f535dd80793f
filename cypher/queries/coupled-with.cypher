// Coupling: the papers that share most references with a paper
WITH '' AS typed // key: a key such as 'Lewis 1973'; if empty, the most cited corpus paper
MATCH (paper:Publication)
WHERE paper.key STARTS WITH typed AND paper.bibgraph_id IS NOT NULL
WITH paper, typed
ORDER BY paper.key = typed DESC, paper.in_corpus DESC, paper.cited_by DESC, paper.key LIMIT 1
MATCH (paper)-[:CITES]->(work:Publication)
WHERE work.bibgraph_id IS NOT NULL
MATCH (work)<-[:CITES]-(other:Publication)
WITH paper, other, count(*) AS shared
WHERE other.bibgraph_id <> paper.bibgraph_id
RETURN paper.key AS key, other.key AS coupled_with, shared, other.title AS title
ORDER BY shared DESC, coupled_with
LIMIT 20 // top: how many rows
