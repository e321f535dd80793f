// Picture for Neo4j Browser: the papers of the corpus and how they cite one another
MATCH (work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND work.in_corpus
MATCH (work)<-[c:CITES]-(paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL AND paper.in_corpus
RETURN paper, c AS cites, work
ORDER BY c.weight DESC, paper.key, work.key
LIMIT 150 // top: how many citations
