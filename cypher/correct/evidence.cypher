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
MATCH (p:Publication)<-[:VARIANT_OF]-(:Variant)-[r:RESEMBLES]->(:Variant)-[:VARIANT_OF]->(q:Publication)
WHERE p.bibgraph_id <> q.bibgraph_id
RETURN p.bibgraph_id, q.bibgraph_id, r.verdict, r.rule, max(r.title)
