// The user's corrections. `content` is the whole correction, as JSON.

// [all]
MATCH (c:Correction) WHERE c.bibgraph_id IS NOT NULL RETURN c.content

// [save]
UNWIND $rows AS row
WITH row, row.id AS id
MERGE (c:Correction {bibgraph_id: id}) SET c.summary = row.summary, c.content = row.content

// [delete]
UNWIND $rows AS id
MATCH (c:Correction {bibgraph_id: id}) DETACH DELETE c
