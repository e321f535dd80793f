// The sentences in which a work is cited
WITH '' AS typed // key: a key such as 'Lewis 1973'; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH work, typed
ORDER BY work.key = typed DESC, work.cited_by DESC, work.key LIMIT 1
MATCH (work)<-[:VARIANT_OF]-(:Variant)<-[m:MENTIONS]-(document:Document)
MATCH (document)-[:IS]->(:Variant)-[:VARIANT_OF]->(paper:Publication)
WHERE paper.key <> work.key
// Counted from the end, because the two stores number a list's first member differently.
UNWIND range(1, size(m.sentences)) AS place
WITH DISTINCT paper, work, m.pages[-place] AS page, m.sentences[-place] AS sentence
WHERE sentence <> ''
RETURN paper.key AS citing, work.key AS cited, CASE WHEN page > 0 THEN page END AS page, sentence
ORDER BY citing, page, sentence
