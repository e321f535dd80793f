// What a paper cites, and how often
WITH "" AS typed // key: a key such as "Lewis 1973"; if empty, the most cited corpus paper
MATCH (paper:Publication)
WHERE paper.key STARTS WITH typed AND paper.bibgraph_id IS NOT NULL
WITH paper.bibgraph_id AS id, paper.key AS key
ORDER BY paper.key = typed DESC, paper.in_corpus DESC, paper.cited_by DESC, paper.key LIMIT 1
MATCH (:Publication {bibgraph_id: id})-[c:CITES]->(work:Publication)
WHERE work.bibgraph_id IS NOT NULL
RETURN key AS citing, work.key AS cited, c.count AS mentions, work.title AS title
ORDER BY mentions DESC, cited
