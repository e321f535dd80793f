// What users have added to the graph. $own lists the properties that are bibgraph's, and
// $suspects the labels and types that may have others.

// [catalogue] kglite only, which need not read the graph for it: the properties ever used.
CALL db.schema.nodeTypeProperties() YIELD nodeLabels, propertyName
RETURN nodeLabels[0] AS owner, propertyName
UNION
CALL db.schema.relTypeProperties() YIELD relType, propertyName
RETURN substring(relType, 2, size(relType) - 3) AS owner, propertyName

// [nodes] Those of one label that may carry a note. kglite gives each node its label as `type`.
MATCH (n:$($label))
WHERE (n.bibgraph_id IS NOT NULL OR n.bibgraph_was IS NOT NULL) AND (
  ($label IN $suspects AND (any(name IN keys(n) WHERE NOT name IN $own) OR n.type <> $label))
  OR (NOT $titled AND n.title IS NOT NULL)
  OR (size(labels(n)) > 1 AND any(label IN labels(n) WHERE NOT label IN [$label, $second])))
RETURN elementId(n) AS element, labels(n) AS labels, n

// [edges] Users' relationships at our nodes, and ours that may carry a note.
MATCH (a)-[r]->(b)
WHERE (
  NOT type(r) IN $types OR (r.derived IS NULL AND NOT a:Variant AND NOT b:Variant)
  OR (type(r) IN $suspects AND (
    any(name IN keys(r) WHERE NOT name IN $own[type(r)]) OR r.type <> type(r)))
  OR a.bibgraph_id IS NULL OR b.bibgraph_id IS NULL
) AND coalesce(a.bibgraph_id, b.bibgraph_id, a.bibgraph_was, b.bibgraph_was) IS NOT NULL
RETURN elementId(r) AS element, type(r) AS kind, r, elementId(a) AS one, labels(a) AS its, a,
       elementId(b) AS other, labels(b) AS theirs, b

// [around] The relationships of some nodes.
UNWIND $rows AS near
MATCH (a) WHERE elementId(a) = near
MATCH (a)-[r]->(b)
RETURN elementId(r) AS element, type(r) AS kind, r, elementId(a) AS one, labels(a) AS its, a,
       elementId(b) AS other, labels(b) AS theirs, b
UNION ALL
UNWIND $rows AS near
MATCH (b) WHERE elementId(b) = near
MATCH (a)-[r]->(b)
RETURN elementId(r) AS element, type(r) AS kind, r, elementId(a) AS one, labels(a) AS its, a,
       elementId(b) AS other, labels(b) AS theirs, b

// [between]
MATCH (a) WHERE elementId(a) = $one
MATCH (a)-[r]->(b) WHERE elementId(b) = $other AND type(r) = $type
RETURN elementId(r) AS element, type(r) AS kind, r, elementId(a) AS one, labels(a) AS its, a,
       elementId(b) AS other, labels(b) AS theirs, b

// [foreign] Users' own nodes: all, or those with one of some labels or with none.
MATCH (n) WHERE n.bibgraph_id IS NULL AND n.bibgraph_was IS NULL
  AND ($labels IS NULL OR size(labels(n)) = 0 OR any(label IN labels(n) WHERE label IN $labels))
RETURN elementId(n) AS element, labels(n) AS labels, n

// [annotated] Neo4j only: one of these nodes that carries a note, or has a relationship that does.
UNWIND $rows AS id
OPTIONAL MATCH (publication:Publication {bibgraph_id: id})
OPTIONAL MATCH (person:Person {bibgraph_id: id})
OPTIONAL MATCH (document:Document {bibgraph_id: id})
OPTIONAL MATCH (variant:Variant {bibgraph_id: id})
OPTIONAL MATCH (file:File {bibgraph_id: id})
WITH coalesce(publication, person, document, variant, file) AS n
WITH n, [label IN labels(n) WHERE label <> $second] AS labels
WHERE size(labels) > 1
  OR any(name IN keys(n) WHERE NOT name IN $nodes[labels[0]])
  OR EXISTS {
    (n)-[r]-(other)
    WHERE $relationships[type(r)] IS NULL OR other.bibgraph_id IS NULL
      OR (r.derived IS NULL AND NOT n:Variant AND NOT other:Variant)
      OR any(name IN keys(r) WHERE NOT name IN $relationships[type(r)])
  }
RETURN n.bibgraph_id LIMIT 1
