// The debate: citations between the papers of the corpus
MATCH (paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL AND paper.in_corpus
WITH paper.bibgraph_id AS id ORDER BY paper.cited_by DESC, paper.key
LIMIT 2000 // among: how many citing papers, the most cited first
MATCH (paper:Publication {bibgraph_id: id})-[c:CITES]->(work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND work.in_corpus
RETURN paper.key AS citing, work.key AS cited, c.count AS mentions
ORDER BY mentions DESC, citing, cited
LIMIT 200 // top: how many rows
