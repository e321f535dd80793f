// Journals and their metrics, as imported.

// [known]
UNWIND $rows AS id
MATCH (j:Journal {bibgraph_id: id}) RETURN id

// [update]
UNWIND $rows AS row
MATCH (j:Journal {bibgraph_id: row.bibgraph_id})
WITH row, j, j.title AS title
SET j += row, j.title = title
