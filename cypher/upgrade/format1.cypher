// Reads a store of format 1, from LadybugDB or Neo4j.

// [documents]
MATCH (d:Document) WHERE d.bibgraph_id IS NOT NULL RETURN d.bibgraph_id

// [records]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id}) RETURN id, d.path, d.record, d.entries

// [own_keys]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id})-[:`IS`]->(:Variant)-[:VARIANT_OF]->(p:Publication)
RETURN id, 0 AS position, p.bibgraph_id, p.key, coalesce(p.title, '')

// [cited_keys]
UNWIND $rows AS id
MATCH (d:Document {bibgraph_id: id})-[m:MENTIONS]->(:Variant)-[:VARIANT_OF]->(p:Publication)
RETURN id, m.position, coalesce(m.raw, ''), p.bibgraph_id, p.key, coalesce(p.title, '')

// [files]
MATCH (f:File) WHERE f.bibgraph_id IS NOT NULL
RETURN f.path, f.sha256, f.fingerprint, f.stamp, f.failure

// [settings]
MATCH (s:Setting) WHERE s.bibgraph_id IS NOT NULL RETURN s.bibgraph_id, s.value

// [corrections]
MATCH (c:Correction) WHERE c.bibgraph_id IS NOT NULL RETURN c.content

// [journals]
MATCH (j:Journal) WHERE j.bibgraph_id IS NOT NULL
RETURN j.bibgraph_id, j.name, j.title_key, j.issn, j.eissn, j.citescore, j.sjr, j.quartile, j.year,
       j.publisher
