// A File is a path, and the content that was last read from it.

// [all]
MATCH (f:File) WHERE f.bibgraph_id IS NOT NULL RETURN f.path

// [by_content]
UNWIND $rows AS sha256
MATCH (f:File {sha256: sha256}) WHERE f.bibgraph_id IS NOT NULL
RETURN f.sha256, min(f.path)

// [save] kglite would make up a missing title.
UNWIND $rows AS row
MERGE (f:File {bibgraph_id: row.bibgraph_id}) ON CREATE SET f.title = null
SET f += row

// [delete]
UNWIND $rows AS id
MATCH (f:File {bibgraph_id: id}) DETACH DELETE f
