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
// Either may be the later one. Of the shortest paths, the first by its keys is shown.
UNWIND [[one, other], [other, one]] AS way
WITH way[0] AS origin, way[1] AS goal
WHERE origin <> goal
MATCH (a:Publication {bibgraph_id: origin})
MATCH (b:Publication {bibgraph_id: goal})
MATCH path = allShortestPaths((a)-[:CITES*..4]->(b))
WHERE all(work IN nodes(path) WHERE work.bibgraph_id IS NOT NULL)
WITH [work IN nodes(path) | work.key] AS chain
WITH chain ORDER BY size(chain), chain[-2], chain[1], chain[2] LIMIT 1
UNWIND chain AS key
RETURN key
