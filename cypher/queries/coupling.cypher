// Coupling: pairs of corpus papers, by shared references
MATCH (paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL AND paper.in_corpus
WITH paper ORDER BY paper.cited_by DESC, paper.key
LIMIT 300 // among: how many papers to pair, the most cited first
MATCH (paper)-[:CITES]->(work:Publication)
WHERE work.bibgraph_id IS NOT NULL
WITH work, collect(paper.key) AS citing
UNWIND citing AS first
UNWIND citing AS second
WITH first, second WHERE first < second
RETURN first, second, count(*) AS shared
ORDER BY shared DESC, first, second
LIMIT 20 // top: how many rows
