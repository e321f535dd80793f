// Settings that are kept with the graph.

// [read]
MATCH (s:Setting) WHERE s.bibgraph_id IS NOT NULL RETURN s.bibgraph_id, s.value

// [save]
UNWIND $rows AS row
WITH row, row.id AS id
MERGE (s:Setting {bibgraph_id: id}) SET s.value = row.value
