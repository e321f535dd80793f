// The nodes that notes are on.

// [elements] The engine's ids for ours.
UNWIND $rows AS id
OPTIONAL MATCH (publication:Publication {bibgraph_id: id})
OPTIONAL MATCH (person:Person {bibgraph_id: id})
OPTIONAL MATCH (document:Document {bibgraph_id: id})
OPTIONAL MATCH (variant:Variant {bibgraph_id: id})
OPTIONAL MATCH (file:File {bibgraph_id: id})
OPTIONAL MATCH (journal:Journal {bibgraph_id: id})
WITH id, coalesce(elementId(publication), elementId(person), elementId(document),
                  elementId(variant), elementId(file), elementId(journal)) AS element
WHERE element IS NOT NULL
RETURN id, element

// [stand_ins] The nodes that show the notes on what has left the graph.
MATCH (n:Publication) WHERE n.bibgraph_was IS NOT NULL
RETURN elementId(n) AS element, labels(n) AS labels, n.bibgraph_was AS was
UNION ALL
MATCH (n:Person) WHERE n.bibgraph_was IS NOT NULL
RETURN elementId(n) AS element, labels(n) AS labels, n.bibgraph_was AS was
UNION ALL
MATCH (n:Document) WHERE n.bibgraph_was IS NOT NULL
RETURN elementId(n) AS element, labels(n) AS labels, n.bibgraph_was AS was
UNION ALL
MATCH (n:Variant) WHERE n.bibgraph_was IS NOT NULL
RETURN elementId(n) AS element, labels(n) AS labels, n.bibgraph_was AS was
UNION ALL
MATCH (n:File) WHERE n.bibgraph_was IS NOT NULL
RETURN elementId(n) AS element, labels(n) AS labels, n.bibgraph_was AS was
UNION ALL
MATCH (n:Journal) WHERE n.bibgraph_was IS NOT NULL
RETURN elementId(n) AS element, labels(n) AS labels, n.bibgraph_was AS was

// [person] A person, with the most cited of their works.
MATCH (p:Person {bibgraph_id: $id})
OPTIONAL MATCH (p)-[r:AUTHORED|EDITED]->(w:Publication) WHERE r.derived
RETURN p.name, p.block, w.bibgraph_id, r.position ORDER BY w.cited_by DESC, w.key LIMIT 1

// [authors]
MATCH (:Publication {bibgraph_id: $id})<-[r:AUTHORED|EDITED]-(p:Person) WHERE r.derived
RETURN p.bibgraph_id, r.position, p.block ORDER BY r.position
