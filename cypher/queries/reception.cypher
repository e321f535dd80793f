// Reception: citations of a work by the citing year, and the share of that year's corpus
WITH "" AS typed // key: a key such as "Lewis 1973"; if empty, the most cited work
MATCH (work:Publication)
WHERE work.key STARTS WITH typed AND work.bibgraph_id IS NOT NULL
WITH work.bibgraph_id AS id, work.key AS key
ORDER BY work.key = typed DESC, work.cited_by DESC, work.key LIMIT 1
OPTIONAL MATCH (paper:Publication)
WHERE paper.in_corpus AND paper.bibgraph_id <> id
WITH id, key, paper.year AS year, count(paper) AS corpus
WITH id, key, collect(CASE WHEN corpus > 0 THEN
  {year: year, citing: 0, mentions: 0, corpus: corpus, both: 0} END) AS papers
OPTIONAL MATCH (:Publication {bibgraph_id: id})<-[c:CITES]-(paper:Publication)
WHERE c.derived
WITH key, papers, collect(CASE WHEN c IS NOT NULL THEN
  {year: paper.year, citing: 1, mentions: c.count, corpus: 0,
   both: CASE WHEN paper.in_corpus THEN 1 ELSE 0 END} END) AS citations
WITH key, citations + papers AS rows
UNWIND rows AS row
WITH key, row.year AS year, sum(row.citing) AS documents, sum(row.mentions) AS mentions,
     sum(row.corpus) AS corpus, sum(row.both) AS both
RETURN key AS work, year, documents, mentions, corpus,
       CASE WHEN corpus > 0 THEN round(1000.0 * both / corpus) / 1000 END AS share
ORDER BY year
