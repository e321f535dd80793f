// Citation path between two works, in up to four steps
WITH '' AS typed // from: a key such as 'Lewis 1973'; if empty, the newest corpus paper
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH work.bibgraph_id AS one
ORDER BY work.key = typed DESC, work.in_corpus DESC, coalesce(work.year, 0) DESC, work.key LIMIT 1
WITH one, '' AS typed // to: a key such as 'Lewis 1973'; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH one, work.bibgraph_id AS other
ORDER BY work.key = typed DESC, work.cited_by DESC, work.key LIMIT 1
// Either may be the later one. The steps are spelt out because the stores share no shortest path.
UNWIND [{origin: one, goal: other}, {origin: other, goal: one}] AS way
WITH way.origin AS origin, way.goal AS goal
WHERE origin <> goal
MATCH (e:Publication {bibgraph_id: goal})
MATCH (a:Publication {bibgraph_id: origin})-[:CITES]->(b:Publication)
WHERE b.bibgraph_id IS NOT NULL
OPTIONAL MATCH (b)-[:CITES]->(c:Publication) WHERE c.bibgraph_id IS NOT NULL
OPTIONAL MATCH (c)-[:CITES]->(d:Publication) WHERE d.bibgraph_id IS NOT NULL
OPTIONAL MATCH (d)-[last:CITES]->(e)
WITH CASE
       WHEN b.bibgraph_id = goal THEN [a.key, b.key]
       WHEN c.bibgraph_id = goal THEN [a.key, b.key, c.key]
       WHEN d.bibgraph_id = goal THEN [a.key, b.key, c.key, d.key]
       WHEN last.weight > 0 THEN [a.key, b.key, c.key, d.key, e.key]
     END AS chain
WHERE chain IS NOT NULL
WITH chain ORDER BY size(chain), chain[-2], chain[1], chain[2] LIMIT 1
UNWIND chain AS key
RETURN key
