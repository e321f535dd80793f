// A Document is one paper in one file's content.

// [all]
MATCH (d:Document) WHERE d.bibgraph_id IS NOT NULL RETURN d.path, d.item, d.bibgraph_id

// [by_content]
UNWIND $rows AS sha256
MATCH (d:Document {sha256: sha256}) WHERE d.bibgraph_id IS NOT NULL
RETURN d.bibgraph_id, d.sha256, d.path

// [digests]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) RETURN id, d.digest, d.anchored

// [paths]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) RETURN id, d.path

// [warnings] Those that corrections and the other files have not settled.
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) RETURN id, d.warnings

// [anchored] The variants that corrections' anchors have found in these documents.
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) WHERE d.anchored IS NOT NULL RETURN d.anchored

// [save] kglite would make up a missing title.
UNWIND $rows AS row
MERGE (d:Document {bibgraph_id: row.bibgraph_id}) ON CREATE SET d.title = null
SET d += row

// [move]
UNWIND $rows AS row
WITH row, row.id AS id
MATCH (d:Document {bibgraph_id: id}) SET d.path = row.path, d.bibgraph_name = row.caption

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

// [sightings] Each document's own work, with no `raw`, and its references.
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id})-[m:MENTIONS|`IS`]->(v:Variant)
OPTIONAL MATCH (v)-[:VARIANT_OF]->(p:Publication)
RETURN id, v.bibgraph_id, m.raw, coalesce(m.work, v.work), p.bibgraph_key_group

// [alike] The documents that have most references in common with this one.
MATCH (d:Document {bibgraph_id: $id})-[:MENTIONS]->(:Variant)<-[:MENTIONS]-(other:Document)
WITH other.bibgraph_id AS document, count(*) AS shared WHERE document <> $id
RETURN document ORDER BY shared DESC, document LIMIT 5
