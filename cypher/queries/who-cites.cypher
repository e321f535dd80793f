// Who cites a work, and how often
WITH "" AS typed // key: a key such as "Lewis 1973"; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH work.bibgraph_id AS id, work.key AS key
ORDER BY work.key = typed DESC, work.cited_by DESC, work.key LIMIT 1
MATCH (:Publication {bibgraph_id: id})<-[c:CITES]-(paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL
RETURN paper.key AS citing, key AS cited, c.count AS mentions, paper.title AS title
ORDER BY mentions DESC, citing
