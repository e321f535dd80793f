// Neo4j only: the properties, labels and relationships that users add to bibgraph's nodes.
// A relationship is bibgraph's if it is marked `derived` or touches a Variant.

// [annotated] Which of these nodes carry something of a user's.
UNWIND $rows AS id
OPTIONAL MATCH (publication:Publication {bibgraph_id: id})
OPTIONAL MATCH (person:Person {bibgraph_id: id})
OPTIONAL MATCH (document:Document {bibgraph_id: id})
OPTIONAL MATCH (journal:Journal {bibgraph_id: id})
WITH id, coalesce(publication, person, document, journal) AS n
WITH id, n, [label IN labels(n) WHERE label <> 'InCorpus'] AS labels
WHERE size(labels) > 1
  OR any(name IN keys(n) WHERE NOT name IN $properties[labels[0]])
  OR EXISTS {
    (n)-[r]-(other:!Variant)
    WHERE r.derived IS NULL OR any(name IN keys(r) WHERE NOT name IN $properties.relationship)
  }
RETURN id, elementId(n)

// [every_id]
MATCH (n:Publication|Person|Document|Journal) WHERE n.bibgraph_id IS NOT NULL RETURN n.bibgraph_id

// [read] A node and its heir.
MATCH (old) WHERE elementId(old) = $old
OPTIONAL MATCH (publication:Publication {bibgraph_id: $heir})
OPTIONAL MATCH (person:Person {bibgraph_id: $heir})
WITH old, coalesce(publication, person) AS heir
RETURN properties(old), elementId(heir), properties(heir), labels(heir)

// [move] Hands everything to the heir, and deletes the old node. An annotated relationship of
// bibgraph's moves too, and is brought up to date with the heir's others.
MATCH (old) WHERE elementId(old) = $old
MATCH (heir) WHERE elementId(heir) = $heir
SET heir += $added, heir:$([label IN labels(old) WHERE label <> 'InCorpus'])
WITH old, heir
CALL (old, heir) {
  MATCH (old)-[r]-(other:!Variant)
  WHERE r.derived IS NULL OR any(name IN keys(r) WHERE NOT name IN $properties.relationship)
  WITH DISTINCT r
  WITH r, CASE startNode(r) WHEN old THEN heir ELSE startNode(r) END AS from,
       CASE endNode(r) WHEN old THEN heir ELSE endNode(r) END AS to
  OPTIONAL MATCH (from)-[twin {derived: true}]->(to) WHERE r.derived AND type(twin) = type(r)
  CREATE (from)-[moved:$(type(r))]->(to)
  SET moved += coalesce(properties(twin), {}), moved += properties(r)
  DELETE twin
}
DETACH DELETE old

// [release] A node with no heir stays, as the user's own: without its id, bibgraph ignores it.
UNWIND $rows AS element
MATCH (n) WHERE elementId(n) = element
SET n.bibgraph_was = n.bibgraph_id
REMOVE n.bibgraph_id, n.cited_by, n.times_cited, n.in_corpus, n.record, n.entries, n:InCorpus
WITH n
MATCH (n)-[r]-(other) WHERE r.derived OR other:Variant
DELETE r

// [returned] Released publications whose work is in the graph again.
MATCH (old:Publication) WHERE old.bibgraph_was IS NOT NULL
OPTIONAL MATCH (same:Publication {bibgraph_id: old.bibgraph_was})
OPTIONAL MATCH (alike:Publication {key_group: old.key_group})
WHERE alike.bibgraph_id IS NOT NULL AND alike.title_hash = old.title_hash
  AND alike.title_hash <> ''
WITH old, coalesce(same.bibgraph_id, min(alike.bibgraph_id)) AS heir, same
WHERE heir IS NOT NULL
RETURN elementId(old), heir
