// What to read next: much-cited works that are missing from the corpus
MATCH (work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND work.cited_by > 0 AND NOT work.in_corpus
RETURN work.key AS key, work.cited_by AS documents, work.times_cited AS mentions,
       work.title AS title, work.doi AS doi
ORDER BY documents DESC, mentions DESC, key
LIMIT 20 // top: how many rows
