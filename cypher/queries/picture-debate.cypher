// Picture of the debate, for Neo4j Browser
MATCH (work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND work.in_corpus
MATCH (work)<-[c:CITES]-(paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL AND paper.in_corpus
RETURN paper, c AS cites, work
ORDER BY c.weight DESC, paper.key, work.key
LIMIT 150 // top: how many citations
