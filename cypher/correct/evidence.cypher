// What stands behind a publication or a person.

// [sightings] Every place where a publication is printed. A document itself has no `raw`.
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[r:VARIANT_OF]-(v:Variant)<-[m:MENTIONS]-(d:Document)
RETURN id, v.bibgraph_id AS variant, v.title AS title, r.rule AS rule, d.bibgraph_id AS document,
       d.path AS path, coalesce(m.work, v.work) AS work, m.raw AS raw, m.page AS page,
       m.count AS count
UNION ALL
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[r:VARIANT_OF]-(v:Variant)<-[m:`IS`]-(d:Document)
RETURN id, v.bibgraph_id AS variant, v.title AS title, r.rule AS rule, d.bibgraph_id AS document,
       d.path AS path, m.work AS work, '' AS raw, 0 AS page, 0 AS count

// [publications]
UNWIND $rows AS id
MATCH (p:Publication {bibgraph_id: id})
RETURN id, p.key, p.work, p.cited_by, p.in_corpus, p.bibgraph_key_pinned

// [kept_apart] The publications that a rule compared with this one, and did not join to it.
UNWIND $rows AS id
MATCH (:Publication {bibgraph_id: id})<-[:VARIANT_OF]-(v:Variant)
WITH id, v
MATCH (v)-[r:RESEMBLES]-(:Variant)-[:VARIANT_OF]->(other:Publication)
WITH DISTINCT id, other.bibgraph_id AS other_id, r.rule AS rule, r.verdict AS verdict
WHERE other_id <> id
RETURN DISTINCT other_id, rule, verdict

// [undecided] Pairs of publications with their variants' verdicts, for `bibgraph review`.
// `answered`: the variant has no title, but has found a work that has one.
MATCH (p:Publication)<-[:VARIANT_OF]-(a:Variant)-[r:RESEMBLES]->(:Variant)-[:VARIANT_OF]->(q:Publication)
WHERE p.bibgraph_id <> q.bibgraph_id
WITH p, q, r, (a.title = '' AND p.title_hash IS NOT NULL) AS answered
WITH p.bibgraph_id AS one, q.bibgraph_id AS other, r.verdict AS verdict, r.rule AS rule, answered,
     max(r.title) AS likeness
RETURN one, other, verdict, rule, likeness, answered

// [people] Everyone, with their works and how often these are cited, for `bibgraph review`.
MATCH (person:Person)-[r:AUTHORED|EDITED]->(p:Publication)
WHERE person.bibgraph_id IS NOT NULL AND r.derived
RETURN person.bibgraph_id, person.name, person.family, person.given, sum(p.cited_by), collect(p.key)
