// What the other files say that a file is.

// [documents] Those that may be copies, parts of books or unsure of themselves.
MATCH (d:Document)
WHERE d.bibgraph_id IS NOT NULL
  AND (d.sketch IS NOT NULL OR d.cited_sketch IS NOT NULL OR d.unplaced OR d.placement IS NOT NULL)
RETURN d.bibgraph_id, d.sketch, d.cited_sketch, d.unplaced, d.placement

// [profiles]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) RETURN id, d.profile, d.path

// [placements]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) WHERE d.placement IS NOT NULL RETURN id, d.placement

// [place]
UNWIND $rows AS row
WITH row, row.id AS id
MATCH (d:Document {bibgraph_id: id}) SET d.placement = row.placement

// [cited_by_title] How references print the works of these titles, and in how many documents.
MATCH (v:Variant) WHERE v.block_title IN $rows
MATCH (v)<-[m:MENTIONS]-(d:Document)
WITH v.block_title AS block, coalesce(m.work, v.work) AS work,
     count(DISTINCT d.bibgraph_id) AS documents
RETURN block, work, documents

// [cited_by_author] The same for these first authors.
MATCH (v:Variant) WHERE v.family IN $families AND v.title <> ''
MATCH (v)<-[m:MENTIONS]-(d:Document)
WITH v.family AS family, coalesce(m.work, v.work) AS work, count(DISTINCT d.bibgraph_id) AS documents
RETURN family, work, documents
