// Citation path between two works, in up to four steps
WITH "" AS one, // from: a key such as "Lewis 1973"; if empty, a paper that leads to the other
     "" AS other // to: a key such as "Lewis 1973"; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH other AND work.bibgraph_id IS NOT NULL
WITH one, work.bibgraph_id AS goal
ORDER BY work.key = other DESC, work.key = one, work.cited_by DESC, work.key LIMIT 1
// Without a start, go back from the goal by two citations, or else by one.
MATCH (b:Publication {bibgraph_id: goal})
OPTIONAL MATCH (b)<-[:CITES]-(near:Publication) WHERE near.bibgraph_id IS NOT NULL
WITH one, goal, b, near ORDER BY near.cited_by DESC, near.key DESC LIMIT 1
OPTIONAL MATCH (near)<-[:CITES]-(far:Publication)
WHERE far.bibgraph_id <> goal AND NOT EXISTS { MATCH (far)-[:CITES]->(b) }
WITH goal, CASE WHEN one = '' THEN coalesce(far.key, near.key) ELSE one END AS first
ORDER BY first LIMIT 1
MATCH (work:Publication {key: first}) WHERE work.bibgraph_id IS NOT NULL
WITH work.bibgraph_id AS start, goal
// Either may be the later one. Of the shortest paths, the first by its keys is shown.
UNWIND [[start, goal], [goal, start]] AS way
WITH way[0] AS origin, way[1] AS goal
WHERE origin <> goal
MATCH (a:Publication {bibgraph_id: origin})
MATCH (b:Publication {bibgraph_id: goal})
MATCH path = allShortestPaths((a)-[:CITES*..4]->(b))
WHERE all(work IN nodes(path) WHERE work.bibgraph_id IS NOT NULL)
WITH [work IN nodes(path) | work.key] AS chain, [work IN nodes(path) | work.title] AS titles
WITH chain, titles ORDER BY size(chain), chain[-2], chain[1], chain[2] LIMIT 1
UNWIND range(0, size(chain) - 1) AS n
RETURN chain[n] AS key, titles[n] AS title
