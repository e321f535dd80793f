// The CITES edges that leave some publications. Those that bibgraph makes are marked `derived`.

// [mentions] Each reference in the documents that are these publications, and the work it cites.
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[:VARIANT_OF]-(:Variant)<-[:`IS`]-(d:Document)
WITH id, d
MATCH (d)-[m:MENTIONS]->(:Variant)-[:VARIANT_OF]->(p:Publication)
WHERE p.bibgraph_id <> id
RETURN id, p.bibgraph_id, d.bibgraph_id, m.position, m.count, m.origin, d.source, d.part

// [stored]
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})-[c:CITES]->(b:Publication) WHERE c.derived
RETURN id, b.bibgraph_id, c.count, c.weight, c.origin, c.sentences, c.pages, c.printed_pages,
       c.footnotes, c.locators, c.note_texts, c.passages, c.passage_ranks

// [add]
UNWIND $rows AS row
MATCH (a:Publication {bibgraph_id: row.citing})
MATCH (b:Publication {bibgraph_id: row.cited})
CREATE (a)-[c:CITES {derived: true}]->(b) SET c += row.properties

// [update] An edge that stays is kept, not made anew, so what a user has added to it stays too.
UNWIND $rows AS row
MATCH (:Publication {bibgraph_id: row.citing})-[c:CITES]->(b:Publication)
WHERE b.bibgraph_id = row.cited AND c.derived
SET c += row.properties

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
WITH p, count(c.weight) AS works, coalesce(sum(c.count), 0) AS mentions
SET p.cited_by = works, p.times_cited = mentions
