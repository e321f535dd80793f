// Top authors by documents that cite them
MATCH (person:Person)-[:AUTHORED]->(work:Publication)<-[c:CITES]-(paper:Publication)
WHERE person.bibgraph_id IS NOT NULL AND paper.bibgraph_id IS NOT NULL
WITH person.bibgraph_id AS id, person.name AS author, sum(c.weight) AS mentions,
     count(DISTINCT paper) AS documents
RETURN author, documents, mentions
ORDER BY documents DESC, mentions DESC, author
LIMIT 20 // top: how many rows
