// Sentences that cite a work, with their pages
WITH '' AS typed // key: a key such as 'Lewis 1973'; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH work.bibgraph_id AS id, work.key AS key
ORDER BY work.key = typed DESC, work.cited_by DESC, work.key LIMIT 1
MATCH (:Publication {bibgraph_id: id})<-[:VARIANT_OF]-(spelling:Variant)
MATCH (spelling)<-[m:MENTIONS]-(document:Document)
MATCH (document)-[:`IS`]->(:Variant)-[:VARIANT_OF]->(paper:Publication)
WHERE paper.key <> key
WITH DISTINCT paper.key AS citing, key, document.bibgraph_id AS file, m.position AS position
MATCH (text:Document {bibgraph_id: file})
UNWIND split(text.sentences, '\n') AS line
WITH citing, key, position, split(line, '\t') AS cells
// Counted from the end, because the two stores number a list's first member differently.
WHERE toInteger(cells[-3]) = position
WITH DISTINCT citing, key, toInteger(cells[-2]) AS page, cells[-1] AS sentence
RETURN citing, key AS cited, CASE WHEN page > 0 THEN page END AS page, sentence
ORDER BY citing, page, sentence
