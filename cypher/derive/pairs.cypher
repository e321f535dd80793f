// Finding the pairs of variants that the rules in cypher/dedupe decide on.

// [every_variant]
MATCH (v:Variant) WHERE v.bibgraph_id IS NOT NULL RETURN v.bibgraph_id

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
UNWIND $block_year AS block MATCH (v:Variant {block_year: block}) RETURN v.bibgraph_id AS id
UNION
UNWIND $block_year AS block MATCH (v:Variant {block_first_year: block}) RETURN v.bibgraph_id AS id

// [forget_from]
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})-[r:RESEMBLES]->(:Variant) DELETE r

// [forget_to]
UNWIND $rows AS id
MATCH (:Variant {bibgraph_id: id})<-[r:RESEMBLES]-(:Variant) DELETE r

// [add] A pair runs from the poorer description to the fuller. docs/deduplication.md defines the
// measures.
UNWIND $rows AS row
WITH row, row.a AS a_id, row.b AS b_id
MATCH (a:Variant {bibgraph_id: a_id})
WITH row, b_id, a
MATCH (b:Variant {bibgraph_id: b_id})
CREATE (a)-[:RESEMBLES {
  verdict: 'open', author: row.author, given: row.given, shared: row.shared,
  coauthors: row.coauthors, title: row.title, main: row.main, part: row.part, inside: row.inside,
  words: row.words, main_words: row.main_words, only_a: row.only_a, only_b: row.only_b,
  contrast: row.contrast, numbers: row.numbers, reply: row.reply, generic: row.generic,
  venue: row.venue, place: row.place, holds: row.holds, same_year: row.same_year}]->(b)
