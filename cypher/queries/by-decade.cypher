// Citations by the decade of the cited work
MATCH (work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND work.cited_by > 0
WITH work.year - work.year % 10 AS decade, work
RETURN decade, count(*) AS works, sum(work.cited_by) AS citations,
       sum(work.times_cited) AS mentions
ORDER BY decade
