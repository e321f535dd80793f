// The debate: citations between the papers of the corpus
MATCH (work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND work.in_corpus
MATCH (work)<-[c:CITES]-(paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL AND paper.in_corpus
RETURN paper.key AS citing, work.key AS cited, c.weight AS mentions
ORDER BY mentions DESC, citing, cited
LIMIT 200 // top: how many rows
