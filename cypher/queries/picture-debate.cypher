// Picture of the debate, for Neo4j Browser
MATCH (paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL AND paper.in_corpus
WITH paper.bibgraph_id AS id ORDER BY paper.cited_by DESC, paper.key
LIMIT 2000 // among: how many citing papers, the most cited first
MATCH (paper:Publication {bibgraph_id: id})-[c:CITES]->(work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND work.in_corpus
WITH paper.bibgraph_id AS citing, work.bibgraph_id AS cited
ORDER BY c.weight DESC, paper.key, work.key
LIMIT 150 // top: how many citations, the heaviest first
MATCH (paper:Publication {bibgraph_id: citing})
OPTIONAL MATCH (paper)-[c:CITES]->(work:Publication {bibgraph_id: cited})
RETURN paper, c AS cites, work
ORDER BY c.weight DESC, paper.key, work.key
