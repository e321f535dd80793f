// What a document is and what it mentions. A Variant is one spelling of a work, up to case,
// accents and punctuation. Its `work` is as it was first printed; a MENTIONS that prints it
// otherwise has its own.

// [known_variants]
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id}) RETURN id, v.work

// [add_variants]
UNWIND $rows AS row
CREATE (v:Variant {bibgraph_id: row.bibgraph_id}) SET v += row

// [add_identities]
UNWIND $rows AS row
WITH row, row.document AS document, row.variant AS variant
MATCH (d:Document {bibgraph_id: document})
WITH row, variant, d
MATCH (v:Variant {bibgraph_id: variant})
CREATE (d)-[:`IS` {work: row.work}]->(v)

// [add_mentions]
UNWIND $rows AS row
WITH row, row.document AS document, row.variant AS variant
MATCH (d:Document {bibgraph_id: document})
WITH row, variant, d
MATCH (v:Variant {bibgraph_id: variant})
CREATE (d)-[:MENTIONS {
  position: row.position, count: row.count, origin: row.origin, raw: row.raw, page: row.page,
  work: row.work}]->(v)

// [delete_identities]
UNWIND $rows AS id
MATCH (:Document {bibgraph_id: id})-[r:`IS`]->(:Variant) DELETE r

// [delete_mentions]
UNWIND $rows AS id
MATCH (:Document {bibgraph_id: id})-[r:MENTIONS]->(:Variant) DELETE r
