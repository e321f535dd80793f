// The shortest chain of citations from one work to another, in up to four steps
WITH '' AS typed // from: a key such as 'Lewis 1973'; if empty, the newest corpus paper
MATCH (origin:Publication)
WHERE origin.key STARTS WITH typed AND origin.bibgraph_id IS NOT NULL
WITH origin, typed
ORDER BY origin.key = typed DESC, origin.in_corpus DESC, coalesce(origin.year, 0) DESC, origin.key LIMIT 1
WITH origin, '' AS typed // to: a key such as 'Lewis 1973'; if empty, the most cited work
MATCH (goal:Publication)
WHERE goal.key STARTS WITH typed AND goal.bibgraph_id IS NOT NULL
WITH origin, goal, typed
ORDER BY goal.key = typed DESC, goal.cited_by DESC, goal.key LIMIT 1
MATCH chain = (origin)-[:CITES*1..4]->(goal)
WITH chain ORDER BY length(chain) LIMIT 1
UNWIND nodes(chain) AS work
RETURN work.key AS key, work.title AS title
