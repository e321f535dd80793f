// Author to author: who cites whom, without self-citation
MATCH (author:Person)-[:AUTHORED]->(paper:Publication)
WHERE author.bibgraph_id IS NOT NULL AND paper.in_corpus
WITH author, count(*) AS papers ORDER BY papers DESC, author.name
LIMIT 300 // among: how many citing authors, those with most corpus papers first
MATCH (author)-[:AUTHORED]->(:Publication)-[c:CITES]->(work:Publication)
MATCH (work)<-[:AUTHORED]-(other:Person)
WITH author, other, sum(c.count) AS mentions, count(*) AS citations
WHERE other.bibgraph_id <> author.bibgraph_id
RETURN author.name AS citing, other.name AS cited, mentions, citations
ORDER BY mentions DESC, citations DESC, citing, cited
LIMIT 20 // top: how many rows
