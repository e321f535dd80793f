// What citation-crawler and dblp-crawler have stored. Neo4j only; nothing here writes.

// [papers] Authors come in the order of their links' creation, the only order that is stored.
MATCH (p:Publication) WHERE p.bibgraph_id IS NULL AND p.title_hash IS NOT NULL
OPTIONAL MATCH (a:Person)-[w:WRITE]->(p) WHERE a.bibgraph_id IS NULL
WITH p, a ORDER BY toInteger(last(split(elementId(w), ':')))
WITH p, collect(a {.name, .authorId}) AS authors
OPTIONAL MATCH (p)-[:PUBLISH]->(j:Journal) WHERE j.bibgraph_id IS NULL
RETURN p.title_hash AS title_hash, p.title AS title, p.year AS year, p.doi AS doi,
       p.paperId AS paperId, p.dblp_key AS dblp_key, authors, min(j.dblp_name) AS journal

// [citations]
MATCH (a:Publication)-[:CITE]->(b:Publication)
WHERE a.bibgraph_id IS NULL AND b.bibgraph_id IS NULL
RETURN DISTINCT a.title_hash AS citing, b.title_hash AS cited
