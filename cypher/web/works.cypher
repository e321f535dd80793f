// The graph's works, as seeds for a crawl and for looking up.

// [all]
MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL
RETURN p.key AS key, p.work AS work, p.in_corpus AS in_corpus, p.cited_by AS cited_by
ORDER BY cited_by DESC, key
