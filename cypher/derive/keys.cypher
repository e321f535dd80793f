// Keys are made unique within a group: the publications whose keys could come out the same.

// [group]
UNWIND $rows AS key_group
MATCH (p:Publication {bibgraph_key_group: key_group}) WHERE p.bibgraph_id IS NOT NULL
RETURN key_group, p.bibgraph_id, p.key, p.bibgraph_key_wanted, p.bibgraph_key_pinned, p.work

// [spellings] The variants of these publications.
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[:VARIANT_OF]-(v:Variant)
RETURN id, v.bibgraph_id, v.title <> '', v.family, v.year

// [homes] The publications of these variants.
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})-[:VARIANT_OF]->(p:Publication)
RETURN id, p.bibgraph_id, p.bibgraph_key_group

// [set] Neo4j Browser captions a node with its `name`. kglite copies a new name into `title`.
UNWIND $rows AS row
MATCH (p:Publication {bibgraph_id: row.id})
WITH row, p, p.title AS title
SET p.key = row.label, p.bibgraph_key_loose = row.loose, p.name = row.label, p.title = title
