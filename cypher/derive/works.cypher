// Turning groups of variants into publications.

// [verdicts]
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})-[r:RESEMBLES]->(other:Variant) WHERE r.verdict <> 'doubt'
RETURN id AS a, other.bibgraph_id AS b, r.verdict AS verdict, r.rule AS rule
UNION ALL
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})<-[r:RESEMBLES]-(other:Variant)
WITH id, other.bibgraph_id AS a, r.verdict AS verdict, r.rule AS rule WHERE verdict IN ['join', 'fit']
RETURN a, id AS b, verdict, rule

// [placed] The variants of these publications.
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[r:VARIANT_OF]-(v:Variant)
RETURN v.bibgraph_id, id, r.rule

// [cited_as] How references print these variants, and how often.
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id})<-[m:MENTIONS]-(:Document)
RETURN id, coalesce(m.work, v.work), count(*)

// [documents] The documents that are these variants.
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})<-[r:`IS`]-(d:Document)
RETURN id, r.work, d.path, d.source

// [every_publication]
MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL RETURN p.bibgraph_id, p.bibgraph_key_group

// [publications]
UNWIND $rows AS id
MATCH (p:Publication {bibgraph_id: id}) RETURN id, p.key, p.bibgraph_key_group, p.bibgraph_digest, p.work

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

// [delete_variants]
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id}) DETACH DELETE v

// [publication_of]
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})-[:VARIANT_OF]->(p:Publication)
RETURN id, p.bibgraph_id
