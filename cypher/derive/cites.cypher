// The CITES edges that leave some publications. Those that bibgraph makes are marked `derived`.

// [wanted] Editions cited in one document add up. Copies of one citing paper give the larger count.
// A crawled edge has count 0, so it weighs 1 and never changes a counted weight.
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[:VARIANT_OF]-(:Variant)<-[:`IS`]-(d:Document)
WITH id, d
MATCH (d)-[m:MENTIONS]->(:Variant)-[:VARIANT_OF]->(p:Publication)
WITH id, p.bibgraph_id AS cited, d.bibgraph_id AS document, sum(m.count) AS in_document,
     min(CASE WHEN m.origin = 'external' THEN d.source ELSE '' END) AS service
WITH id, cited, max(in_document) AS mentions, min(service) AS origin
WHERE cited <> id
RETURN id, cited, mentions, CASE WHEN origin = '' THEN 'counted' ELSE origin END

// [stored]
UNWIND $rows AS id
MATCH (p:Publication {bibgraph_id: id})
OPTIONAL MATCH (p)-[c:CITES {derived: true}]->(b:Publication)
WITH id, b.bibgraph_id AS cited, c.count AS mentions, c.origin AS origin WHERE cited IS NOT NULL
RETURN id, cited, mentions, origin

// [add] Gephi drops an edge of weight 0, so a work that is only listed weighs 1.
UNWIND $rows AS row
WITH row, row.citing AS citing, row.cited AS cited
MATCH (a:Publication {bibgraph_id: citing})
WITH row, cited, a
MATCH (b:Publication {bibgraph_id: cited})
CREATE (a)-[:CITES {
  count: row.count, weight: CASE WHEN row.count > 0 THEN row.count ELSE 1 END,
  origin: row.origin, derived: true}]->(b)

// [update] An edge that stays is kept, not made anew, so what a user has added to it stays too.
UNWIND $rows AS row
WITH row, row.citing AS citing
MATCH (:Publication {bibgraph_id: citing})-[c:CITES]->(b:Publication)
WHERE b.bibgraph_id = row.cited AND c.derived
SET c.count = row.count, c.weight = CASE WHEN row.count > 0 THEN row.count ELSE 1 END,
    c.origin = row.origin

// [delete]
UNWIND $rows AS row
WITH row, row.citing AS citing
MATCH (:Publication {bibgraph_id: citing})-[c:CITES]->(b:Publication)
WHERE b.bibgraph_id = row.cited AND c.derived
DELETE c

// [totals]
UNWIND $rows AS id
MATCH (p:Publication {bibgraph_id: id})
OPTIONAL MATCH (p)<-[c:CITES {derived: true}]-(:Publication)
WITH id, count(c.weight) AS works, coalesce(sum(c.weight), 0) AS weight
MATCH (b:Publication {bibgraph_id: id})
SET b.cited_by = works, b.times_cited = weight
