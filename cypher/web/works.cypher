// The graph's works, as seeds for a crawl and for looking up.

// [all]
MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL
RETURN p.key AS key, p.work AS work, p.in_corpus AS in_corpus, p.cited_by AS cited_by
ORDER BY cited_by DESC, key

// [orphans] Look-ups by `enrich`, whose paths hold a "#", of works that are no longer read or cited.
MATCH (d:Document)-[:`IS`]->(:Variant)-[:VARIANT_OF]->(p:Publication)
WHERE d.bibgraph_id IS NOT NULL AND NOT d.in_corpus AND d.path CONTAINS '#'
  AND d.source <> 'adopted' AND NOT p.in_corpus
  AND NOT EXISTS { MATCH (p)<-[:VARIANT_OF]-(:Variant)<-[:MENTIONS]-(:Document) }
RETURN d.path
