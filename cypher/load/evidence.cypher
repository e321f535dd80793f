// What a document is and what it mentions. A Variant is one spelling of a work, up to case,
// accents and punctuation. Its `work` is as it was first printed; a MENTIONS that prints it
// otherwise has its own.

// [known_variants]
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id}) RETURN id, v.work

// [delete_identities]
UNWIND $rows AS id
MATCH (:Document {bibgraph_id: id})-[r:`IS`]->(:Variant) DELETE r

// [delete_mentions]
UNWIND $rows AS id
MATCH (:Document {bibgraph_id: id})-[r:MENTIONS]->(:Variant) DELETE r
