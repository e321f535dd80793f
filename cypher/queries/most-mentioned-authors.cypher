// Top authors by mentions in the text
MATCH (person:Person)-[:AUTHORED]->(work:Publication)
WHERE person.bibgraph_id IS NOT NULL AND work.cited_by > 0
WITH person, sum(work.times_cited) AS mentions, count(*) AS works
RETURN person.name AS author, mentions, works
ORDER BY mentions DESC, author
LIMIT 20 // top: how many rows
