// Who cites a work, and how often
WITH '' AS typed // key: a key such as 'Lewis 1973'; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH work, typed
ORDER BY work.key = typed DESC, work.cited_by DESC, work.key LIMIT 1
MATCH (work)<-[c:CITES]-(paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL
RETURN paper.key AS citing, work.key AS cited, c.weight AS mentions, paper.title AS title
ORDER BY mentions DESC, citing
