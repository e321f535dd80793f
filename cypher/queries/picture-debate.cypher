// Picture of the debate: the most cited works, and the papers that cite them or each other
MATCH (work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND work.cited_by > 0
WITH work.bibgraph_id AS id ORDER BY work.cited_by DESC, work.times_cited DESC, work.key
LIMIT 15 // works: how many of the most cited works
WITH collect(id) AS leading
MATCH (paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL AND paper.in_corpus
WITH leading, paper.bibgraph_id AS id ORDER BY paper.cited_by DESC, paper.key
LIMIT 2000 // among: how many citing papers, the most cited first
MATCH (paper:Publication {bibgraph_id: id})-[c:CITES]->(work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND (work.in_corpus OR work.bibgraph_id IN leading)
WITH id, work.bibgraph_id AS cited, work.cited_by AS documents, work.key AS key
ORDER BY c.weight DESC, paper.key
WITH cited, documents, key, collect(id) AS papers
// Every work gets its heaviest citation before any gets a second, so that none crowds out the rest.
UNWIND range(0, size(papers) - 1) AS turn
WITH papers[turn] AS citing, cited ORDER BY turn, documents DESC, key
LIMIT 100 // top: how many citations
MATCH (paper:Publication {bibgraph_id: citing})
OPTIONAL MATCH (paper)-[c:CITES]->(work:Publication {bibgraph_id: cited})
RETURN paper, c AS cites, work
ORDER BY c.weight DESC, paper.key, work.key
