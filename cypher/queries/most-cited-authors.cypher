// Top authors by documents that cite them
// Counting distinct documents is slow, so it is done only for authors who can reach the top: those
// whose works' citations add up to what the best work of each leading author has alone.
MATCH (person:Person)-[:AUTHORED]->(work:Publication)
WHERE person.bibgraph_id IS NOT NULL AND work.cited_by > 0
WITH person.bibgraph_id AS id, max(work.cited_by) AS best ORDER BY best DESC
LIMIT 20 // top: how many rows; the same number as in the last line
WITH best AS needed ORDER BY needed LIMIT 1
MATCH (person:Person)-[:AUTHORED]->(work:Publication)
WITH needed, person.bibgraph_id AS id, sum(work.cited_by) AS citations
WHERE citations >= needed
MATCH (person:Person {bibgraph_id: id})-[:AUTHORED]->(work:Publication)
WITH id, person.name AS author, work.bibgraph_id AS written
MATCH (:Publication {bibgraph_id: written})<-[c:CITES]-(paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL
WITH id, author, sum(c.count) AS mentions, count(DISTINCT paper) AS documents
RETURN author, documents, mentions
ORDER BY documents DESC, mentions DESC, author
LIMIT 20 // top: how many rows
