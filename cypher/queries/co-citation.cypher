// Co-citation: pairs of much-cited works, by documents that cite both
MATCH (work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND work.cited_by > 0
WITH work ORDER BY work.cited_by DESC, work.times_cited DESC, work.key
LIMIT 50 // among: how many of the most cited works to pair
MATCH (work)<-[:CITES]-(paper:Publication)
WHERE paper.bibgraph_id IS NOT NULL
WITH paper, collect(work.key) AS cited
UNWIND cited AS first
UNWIND cited AS second
WITH first, second WHERE first < second
RETURN first, second, count(*) AS documents
ORDER BY documents DESC, first, second
LIMIT 20 // top: how many rows
