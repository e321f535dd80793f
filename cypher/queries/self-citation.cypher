// Self-citation: papers that cite works by one of their own authors
MATCH (paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL AND paper.in_corpus
MATCH (paper)<-[:AUTHORED]-(author:Person)
WHERE author.bibgraph_id IS NOT NULL
MATCH (author)-[:AUTHORED]->(work:Publication)
WITH DISTINCT paper, work
MATCH (paper)-[c:CITES]->(work)
WITH paper, count(*) AS own_works, sum(c.count) AS own_mentions
ORDER BY own_mentions DESC, paper.key
LIMIT 20 // top: how many rows
MATCH (paper)-[c:CITES]->(work:Publication)
WHERE work.bibgraph_id IS NOT NULL
RETURN paper.key AS key, own_works, own_mentions, count(*) AS all_works,
       sum(c.count) AS all_mentions
ORDER BY own_mentions DESC, key
