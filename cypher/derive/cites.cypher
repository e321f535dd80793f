// The CITES edges of some publications. Those that bibgraph makes are marked `derived`.

// [mentions] Each reference in the documents that are these publications, and the work it cites.
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[:VARIANT_OF]-(:Variant)<-[:`IS`]-(d:Document)
WITH id, d
MATCH (d)-[m:MENTIONS]->(v)-[:VARIANT_OF]->(p)
WHERE p.bibgraph_id <> id
RETURN id, p.bibgraph_id, d.bibgraph_id, m.position, m.count, m.origin, d.source, d.part, v.year

// [mentions_to] The same for the references to these publications.
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[:VARIANT_OF]-(v:Variant)
WITH id, v
MATCH (v)<-[m:MENTIONS]-(d:Document)-[:`IS`]->(own)-[:VARIANT_OF]->(p)
WHERE p.bibgraph_id <> id
RETURN p.bibgraph_id, id, d.bibgraph_id, m.position, m.count, m.origin, d.source, d.part, v.year

// [stored]
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})-[c:CITES]->(b:Publication) WHERE c.derived
RETURN id, b.bibgraph_id, properties(c)

// [stored_to]
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[c:CITES]-(a:Publication) WHERE c.derived
RETURN a.bibgraph_id, id, properties(c)

// [update] An edge that stays is kept, not made anew, so what a user has added to it stays too.
UNWIND $rows AS row
MATCH (:Publication {bibgraph_id: row.a})-[c:CITES]->(b:Publication)
WHERE b.bibgraph_id = row.b AND c.derived
SET c += row.properties

// [delete]
UNWIND $rows AS row
WITH row, row.a AS citing
MATCH (:Publication {bibgraph_id: citing})-[c:CITES]->(b:Publication)
WHERE b.bibgraph_id = row.b AND c.derived
DELETE c

// [totals]
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[c:CITES]-(:Publication) WHERE c.derived
RETURN id, count(*), sum(c.count)

// [set_totals]
UNWIND $rows AS row
WITH row, row[0] AS id
MATCH (p:Publication {bibgraph_id: id}) SET p.cited_by = row[1], p.times_cited = row[2]
