// What `bibgraph documents` and `bibgraph audit` read.

// [documents] Each document of the corpus, with its publication and the number of works it cites.
MATCH (d:Document)-[:`IS`]->(:Variant)-[:VARIANT_OF]->(p:Publication)
WHERE d.bibgraph_id IS NOT NULL AND d.in_corpus
OPTIONAL MATCH (d)-[:MENTIONS]->(:Variant)-[:VARIANT_OF]->(cited:Publication)
WITH d, p, count(DISTINCT cited.bibgraph_id) AS works
RETURN d.bibgraph_id AS id, d.sha256 AS sha256, d.item AS item, d.source AS source,
       d.profile AS profile, d.placement AS placement, d.warnings AS warnings, p.key AS key,
       p.work AS merged, works

// [corpus]
MATCH (d:Document) WHERE d.bibgraph_id IS NOT NULL AND d.in_corpus
RETURN d.bibgraph_id, d.source

// [warnings] Those that corrections and the other files have not settled, in these contents.
UNWIND $rows AS sha256
MATCH (d:Document {sha256: sha256}) WHERE d.bibgraph_id IS NOT NULL
RETURN sha256, d.item, d.warnings
