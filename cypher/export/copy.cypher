// Reading the embedded graph for its first push.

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
