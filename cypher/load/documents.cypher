// A Document is one paper in one file's content, with the record that was extracted from it.

// [all]
MATCH (d:Document) WHERE d.bibgraph_id IS NOT NULL RETURN d.path, d.item, d.bibgraph_id

// [by_content]
UNWIND $rows AS sha256
MATCH (d:Document {sha256: sha256}) WHERE d.bibgraph_id IS NOT NULL
RETURN d.bibgraph_id, d.sha256, d.path

// [digests]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) RETURN id, d.digest

// [records]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) RETURN id, d.path, d.record, d.entries

// [anchored] The variants that corrections' anchors have found in these documents.
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) WHERE d.anchored IS NOT NULL RETURN d.anchored

// [save]
UNWIND $rows AS row
WITH row, row.id AS id
MERGE (d:Document {bibgraph_id: id})
SET d.sha256 = row.sha256, d.item = row.item, d.path = row.path, d.source = row.source,
    d.style = row.style, d.in_corpus = row.in_corpus, d.page_count = row.page_count,
    d.unresolved = row.unresolved, d.warnings = row.warnings, d.record = row.record,
    d.entries = row.entries, d.sentences = row.sentences, d.digest = row.digest,
    d.text_bytes = row.text_bytes, d.anchored = row.anchored

// [move]
UNWIND $rows AS row
WITH row, row.id AS id
MATCH (d:Document {bibgraph_id: id}) SET d.path = row.path

// [delete]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) DETACH DELETE d

// [own_variants]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id})-[:`IS`]->(v:Variant) RETURN v.bibgraph_id

// [cited_variants]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id})-[:MENTIONS]->(v:Variant) RETURN DISTINCT v.bibgraph_id

// [own_publications]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id})-[:`IS`]->(:Variant)-[:VARIANT_OF]->(p:Publication)
RETURN id, p.bibgraph_id, p.key

// [cited_publications]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id})-[m:MENTIONS]->(:Variant)-[:VARIANT_OF]->(p:Publication)
RETURN id, m.position, p.bibgraph_id, p.key
