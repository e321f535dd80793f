// What the graph holds. Each row is a name and a number.
MATCH (n:Document) WHERE n.bibgraph_id IS NOT NULL RETURN 'documents' AS what, count(*) AS n
UNION ALL
MATCH (d:Document)-[:MENTIONS]->(:Variant) WHERE d.bibgraph_id IS NOT NULL
RETURN 'references' AS what, count(*) AS n
UNION ALL
MATCH (n:Publication) WHERE n.bibgraph_id IS NOT NULL RETURN 'publications' AS what, count(*) AS n
UNION ALL
MATCH (n:Publication) WHERE n.bibgraph_id IS NOT NULL AND n.in_corpus
RETURN 'in_corpus' AS what, count(*) AS n
UNION ALL
MATCH (n:Person) WHERE n.bibgraph_id IS NOT NULL RETURN 'people' AS what, count(*) AS n
UNION ALL
MATCH (:Publication)-[c:CITES]->(:Publication) WHERE c.derived RETURN 'edges' AS what, count(*) AS n
UNION ALL
MATCH (n:File) WHERE n.bibgraph_id IS NOT NULL AND n.failure IS NOT NULL
RETURN 'failures' AS what, count(*) AS n
UNION ALL
MATCH (n:Task) WHERE n.bibgraph_id IS NOT NULL RETURN 'pending' AS what, count(*) AS n
