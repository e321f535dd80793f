// Finding the pairs of variants that the rules in cypher/dedupe decide on.

// [every_variant]
MATCH (v:Variant) WHERE v.bibgraph_id IS NOT NULL RETURN v.bibgraph_id

// [count] Both engines know this number without counting.
MATCH (v:Variant) RETURN count(v)

// [variants]
UNWIND $rows AS id
MATCH (v:Variant {bibgraph_id: id})
RETURN v.family, v.given, v.names, v.year, v.first_year, v.title, v.numbers, v.container, v.volume,
       v.page, v.form, v.letter, v.scope, v.doi, v.isbn, v.catalogue, id

// [neighbours] The variants that share a block with those at hand.
UNWIND $doi AS block MATCH (v:Variant {doi: block}) RETURN v.bibgraph_id AS id
UNION
UNWIND $isbn AS block MATCH (v:Variant {isbn: block}) RETURN v.bibgraph_id AS id
UNION
UNWIND $catalogue AS block MATCH (v:Variant {catalogue: block}) RETURN v.bibgraph_id AS id
UNION
UNWIND $block_title AS block MATCH (v:Variant {block_title: block}) RETURN v.bibgraph_id AS id
UNION
UNWIND $block_start AS block MATCH (v:Variant {block_start: block}) RETURN v.bibgraph_id AS id
UNION
UNWIND $block_end AS block MATCH (v:Variant {block_end: block}) RETURN v.bibgraph_id AS id
UNION
UNWIND $block_place AS block MATCH (v:Variant {block_place: block}) RETURN v.bibgraph_id AS id
UNION
UNWIND $block_year AS block MATCH (v:Variant {block_year: block}) RETURN v.bibgraph_id AS id
UNION
UNWIND $block_year AS block MATCH (v:Variant {block_first_year: block}) RETURN v.bibgraph_id AS id

// [forget]
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})-[r:RESEMBLES]-(:Variant) WITH DISTINCT r DELETE r
