// A File is a path, and the content that was last read from it.

// [all]
MATCH (f:File) WHERE f.bibgraph_id IS NOT NULL
RETURN f.path, f.sha256, f.fingerprint, f.stamp, f.failure

// [by_id]
UNWIND $rows AS id
MATCH (f:File {bibgraph_id: id})
RETURN f.path, f.sha256, f.fingerprint, f.stamp, f.failure

// [by_content]
UNWIND $rows AS sha256
MATCH (f:File {sha256: sha256}) WHERE f.bibgraph_id IS NOT NULL
RETURN f.sha256, min(f.path)

// [save]
UNWIND $rows AS row
WITH row, row.id AS id
MERGE (f:File {bibgraph_id: id})
SET f.path = row.path, f.sha256 = row.sha256, f.fingerprint = row.fingerprint,
    f.stamp = row.stamp, f.failure = row.failure

// [delete]
UNWIND $rows AS id
MATCH (f:File {bibgraph_id: id}) DETACH DELETE f
