// Neo4j only: what cannot be made again, which the embedded store has in evidence.sqlite.

// [all]
MATCH (k:Kept {kind: $kind}) WHERE k.bibgraph_id IS NOT NULL RETURN k.name, k.value

// [named]
UNWIND $rows AS id
MATCH (k:Kept {bibgraph_id: id}) RETURN k.name, k.value

// [names]
MATCH (k:Kept {kind: $kind}) WHERE k.bibgraph_id IS NOT NULL RETURN k.name

// [kinds]
MATCH (k:Kept) WHERE k.bibgraph_id IS NOT NULL RETURN DISTINCT k.kind

// [save]
UNWIND $rows AS row
MERGE (k:Kept {bibgraph_id: row.bibgraph_id}) SET k += row

// [delete]
UNWIND $rows AS id
MATCH (k:Kept {bibgraph_id: id}) DETACH DELETE k
