// Turning groups of variants into publications.

// [verdicts]
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id})
OPTIONAL MATCH (v)-[r:RESEMBLES]->(b:Variant)
WITH id, b.bibgraph_id AS other, r.verdict AS verdict, r.rule AS rule WHERE verdict <> 'doubt'
RETURN id AS a, other AS b, verdict, rule
UNION ALL
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id})
OPTIONAL MATCH (v)<-[r:RESEMBLES]-(a:Variant)
WITH id, a.bibgraph_id AS other, r.verdict AS verdict, r.rule AS rule
WHERE verdict = 'join' OR verdict = 'fit'
RETURN other AS a, id AS b, verdict, rule

// [placed] The variants of these publications.
UNWIND $rows AS id
MATCH (p:Publication {bibgraph_id: id})
OPTIONAL MATCH (p)<-[r:VARIANT_OF]-(v:Variant)
WITH id, v.bibgraph_id AS variant, r.rule AS rule WHERE variant IS NOT NULL
RETURN variant, id, rule

// [cited_as] How references print these variants, and how often.
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id})
OPTIONAL MATCH (v)<-[m:MENTIONS]-(:Document)
WITH id, m.work AS printed, count(m.position) AS times WHERE times > 0
MATCH (first:Variant {bibgraph_id: id})
RETURN id, coalesce(printed, first.work), times

// [documents] The documents that are these variants.
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})<-[r:`IS`]-(d:Document)
RETURN id, r.work, d.path, d.source

// [citing] The own variants of the documents that mention these.
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id})
OPTIONAL MATCH (v)<-[:MENTIONS]-(d:Document)
WITH DISTINCT d.bibgraph_id AS document
MATCH (:Document {bibgraph_id: document})-[:`IS`]->(own:Variant)
RETURN DISTINCT own.bibgraph_id

// [every_publication]
MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL RETURN p.bibgraph_id, p.bibgraph_key_group

// [publications]
UNWIND $rows AS id
MATCH (p:Publication {bibgraph_id: id}) RETURN id, p.key, p.bibgraph_key_group, p.bibgraph_digest, p.work

// [add] The key is the one that the work would have alone, until keys are issued.
UNWIND $rows AS row
CREATE (p:Publication {bibgraph_id: row.bibgraph_id})
SET p += row, p.key = row.bibgraph_key_wanted, p.name = row.bibgraph_key_wanted,
    p.title = row.title, p.cited_by = 0, p.times_cited = 0

// [update]
UNWIND $rows AS row
MATCH (p:Publication {bibgraph_id: row.bibgraph_id}) SET p += row

// [label] Neo4j Browser styles nodes by label, not by property.
UNWIND $rows AS id
MATCH (p:Publication {bibgraph_id: id})
FOREACH (_ IN CASE WHEN p.in_corpus THEN [1] ELSE [] END | SET p:InCorpus)
FOREACH (_ IN CASE WHEN p.in_corpus THEN [] ELSE [1] END | REMOVE p:InCorpus)

// [delete]
UNWIND $rows AS id
MATCH (p:Publication {bibgraph_id: id}) DETACH DELETE p

// [unplace]
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})-[r:VARIANT_OF]->(:Publication) DELETE r

// [place]
UNWIND $rows AS row
WITH row, row.variant AS variant, row.publication AS publication
MATCH (v:Variant {bibgraph_id: variant})
WITH row, publication, v
MATCH (p:Publication {bibgraph_id: publication})
CREATE (v)-[:VARIANT_OF {rule: row.rule}]->(p)

// [delete_variants]
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id}) DETACH DELETE v

// [publication_of]
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id})
OPTIONAL MATCH (v)-[:VARIANT_OF]->(p:Publication)
WITH id, p.bibgraph_id AS publication WHERE publication IS NOT NULL
RETURN id, publication
