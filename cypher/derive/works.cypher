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
MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL RETURN p.bibgraph_id, p.key_group

// [publications]
UNWIND $rows AS id
MATCH (p:Publication {bibgraph_id: id}) RETURN id, p.key, p.key_group, p.digest, p.work

// [add]
UNWIND $rows AS row
CREATE (:Publication {
  bibgraph_id: row.id, key: row.key_wanted, name: row.key_wanted, cited_by: 0, times_cited: 0,
  title: row.title, year: row.year, years: row.years, authors: row.authors, kind: row.kind,
  container: row.container, container_key: row.container_key, issn: row.issn, doi: row.doi,
  isbn: row.isbn, title_hash: row.title_hash, paperId: row.paperId, dblp_key: row.dblp_key,
  openalex: row.openalex, in_corpus: row.in_corpus, work: row.work, key_group: row.key_group,
  key_wanted: row.key_wanted, key_pinned: row.key_pinned, digest: row.digest})

// [update]
UNWIND $rows AS row
WITH row, row.id AS id
MATCH (p:Publication {bibgraph_id: id})
SET p.title = row.title, p.year = row.year, p.years = row.years, p.authors = row.authors,
    p.kind = row.kind, p.container = row.container, p.container_key = row.container_key,
    p.issn = row.issn, p.doi = row.doi, p.isbn = row.isbn, p.title_hash = row.title_hash,
    p.paperId = row.paperId, p.dblp_key = row.dblp_key, p.openalex = row.openalex,
    p.in_corpus = row.in_corpus, p.work = row.work, p.key_group = row.key_group,
    p.key_wanted = row.key_wanted, p.key_pinned = row.key_pinned, p.digest = row.digest

// [label] Neo4j only: Browser styles nodes by label, not by property.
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
