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
MATCH (v:Variant) WHERE v.doi IN $doi RETURN v.bibgraph_id AS id
UNION
MATCH (v:Variant) WHERE v.isbn IN $isbn RETURN v.bibgraph_id AS id
UNION
MATCH (v:Variant) WHERE v.catalogue IN $catalogue RETURN v.bibgraph_id AS id
UNION
MATCH (v:Variant) WHERE v.block_title IN $block_title RETURN v.bibgraph_id AS id
UNION
MATCH (v:Variant) WHERE v.block_start IN $block_start RETURN v.bibgraph_id AS id
UNION
MATCH (v:Variant) WHERE v.block_end IN $block_end RETURN v.bibgraph_id AS id
UNION
MATCH (v:Variant) WHERE v.block_place IN $block_place RETURN v.bibgraph_id AS id
UNION
MATCH (v:Variant) WHERE v.block_year IN $block_year RETURN v.bibgraph_id AS id
UNION
MATCH (v:Variant) WHERE v.block_first_year IN $block_year RETURN v.bibgraph_id AS id

// [forget]
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})-[r:RESEMBLES]-(:Variant) WITH DISTINCT r DELETE r
