// Passages: which places of a work are cited, how often and by whom, in the work's own order
WITH "" AS typed // key: a key such as "Lewis 1973"; if empty, the most cited work with passages
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH typed, work.bibgraph_id AS id, work.key AS key, work.cited_by AS documents
ORDER BY key = typed DESC, documents DESC, key LIMIT 200
OPTIONAL MATCH (:Publication {bibgraph_id: id})<-[c:CITES]-(:Publication)
WITH typed, id, key, documents, count(c.passages) AS located
ORDER BY key = typed DESC, located > 0 DESC, documents DESC, key LIMIT 1
MATCH (cited:Publication {bibgraph_id: id})<-[c:CITES]-(paper:Publication)
WHERE c.derived AND c.passages IS NOT NULL
UNWIND range(0, size(c.passages) - 1) AS n
WITH key, c.passage_ranks[n] AS rank, c.passages[n] AS label, paper.key AS citing,
     CASE WHEN size(cited.years) > 1 AND cited.kind <> 'classic' AND c.passage_editions IS NOT NULL
          THEN c.passage_editions[n] ELSE 0 END AS edition
ORDER BY citing
WITH key, rank, edition, count(*) AS mentions, collect(DISTINCT citing) AS cited_by,
     max(label) AS plain, max(CASE WHEN label CONTAINS '/' THEN label END) AS in_both_editions
ORDER BY rank, edition
RETURN key AS work,
       CASE WHEN edition > 0 THEN plain + ' (' + toString(edition) + ')'
            ELSE coalesce(in_both_editions, plain) END AS passage,
       size(cited_by) AS documents, mentions, cited_by
