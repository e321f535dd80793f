// Keys are made unique within a group: the publications whose keys could come out the same.

// [group]
UNWIND $rows AS key_group
MATCH (p:Publication {key_group: key_group}) WHERE p.bibgraph_id IS NOT NULL
RETURN key_group, p.bibgraph_id, p.key, p.key_wanted, p.key_pinned, p.work

// [set] Neo4j Browser captions a node with its `name`.
UNWIND $rows AS row
WITH row, row.id AS id
MATCH (p:Publication {bibgraph_id: id}) SET p.key = row.label, p.name = row.label
