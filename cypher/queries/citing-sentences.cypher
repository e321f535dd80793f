// Sentences that cite a work, with their pages and notes, in order of year
WITH "" AS typed // key: a key such as "Lewis 1973"; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH work.bibgraph_id AS id, work.key AS key
ORDER BY work.key = typed DESC, work.cited_by DESC, work.key LIMIT 1
MATCH (:Publication {bibgraph_id: id})<-[c:CITES]-(paper:Publication)
WHERE c.derived
UNWIND range(0, size(c.sentences) - 1) AS n
WITH DISTINCT paper.key AS citing, key, paper.year AS year, c.pages[n] AS page,
     c.sentences[n] AS sentence, coalesce(c.note_texts[n], '') AS note
WHERE sentence <> '' OR note <> ''
RETURN citing, key AS cited, CASE WHEN page > 0 THEN page END AS page, sentence,
       CASE WHEN note <> '' THEN note END AS note, year
ORDER BY year, citing, page, sentence, note
