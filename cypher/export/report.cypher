// What the methods report reads.

// [documents] Every document with its work, and the size of its evidence.
MATCH (d:Document)
WHERE d.bibgraph_id IS NOT NULL
OPTIONAL MATCH (d)-[:`IS`]->(:Variant)-[:VARIANT_OF]->(p:Publication)
OPTIONAL MATCH (d)-[m:MENTIONS]->(:Variant)
WITH d, p, count(m) AS listed, sum(m.count) AS mentions
RETURN d.path AS path, d.item AS item, d.sha256 AS sha256, d.source AS source, d.style AS style,
       d.in_corpus AS in_corpus, d.unresolved AS unresolved, d.warnings AS warnings,
       p.key AS key, listed, coalesce(mentions, 0) AS mentions

// [unresolved] The records that hold citations which match no reference.
MATCH (d:Document)
WHERE d.bibgraph_id IS NOT NULL AND d.unresolved > 0
RETURN d.path AS path, d.item AS item, d.bibgraph_id AS document

// [merges] How many spellings each rule joined to a work.
MATCH (:Variant)-[v:VARIANT_OF]->(p:Publication)
WHERE p.bibgraph_id IS NOT NULL AND v.rule <> ''
RETURN v.rule AS rule, count(*) AS spellings
ORDER BY spellings DESC, rule

// [anachronisms] Papers that cite a work of a later year.
MATCH (paper:Publication)-[:CITES]->(work:Publication)
WHERE paper.bibgraph_id IS NOT NULL AND work.bibgraph_id IS NOT NULL AND work.year > paper.year
RETURN paper.key AS paper, collect(work.key) AS later
ORDER BY paper
