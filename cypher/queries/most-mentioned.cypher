// Top works by mentions in the text
MATCH (work:Publication)
WHERE work.bibgraph_id IS NOT NULL AND work.cited_by > 0
RETURN work.key AS key, work.cited_by AS documents, work.times_cited AS mentions,
       work.title AS title
ORDER BY mentions DESC, documents DESC, key
LIMIT 20 // top: how many rows
