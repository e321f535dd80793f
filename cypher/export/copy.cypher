// Copying an embedded graph into an empty Neo4j.

// [ids]
MATCH (n:$($label)) WHERE n.bibgraph_id IS NOT NULL RETURN n.bibgraph_id

// [nodes]
UNWIND $rows AS id
MATCH (n:$($label) {bibgraph_id: id}) RETURN n

// [edges] bibgraph's own relationships that leave these nodes.
UNWIND $rows AS id
MATCH (a:$($label) {bibgraph_id: id})-[r:$($type)]->(b:$($end))
WHERE b.bibgraph_id IS NOT NULL AND (r.derived OR a:Variant OR b:Variant)
RETURN id, b.bibgraph_id, properties(r)

// [any_node] Neo4j only, as are those below.
MATCH (n) WHERE NOT n:Kept AND NOT n:Bibgraph RETURN 1 LIMIT 1

// [node]
UNWIND $rows AS row
CREATE (n:$(row.labels)) SET n = row.properties RETURN row.properties.bibgraph_id, elementId(n)

// [edge]
UNWIND $rows AS row
MATCH (a) WHERE elementId(a) = row.a
MATCH (b) WHERE elementId(b) = row.b
CREATE (a)-[r:$(row.type)]->(b) SET r = row.properties
