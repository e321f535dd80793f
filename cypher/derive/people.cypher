// People are worked out one surname (`block`) at a time.

// [every_block]
MATCH (p:Person) WHERE p.bibgraph_id IS NOT NULL RETURN DISTINCT p.block

// [people]
UNWIND $rows AS block
MATCH (p:Person {block: block}) WHERE p.bibgraph_id IS NOT NULL
RETURN p.bibgraph_id, p.name, p.family, p.given, p.authorId, p.block

// [authorships]
UNWIND $rows AS id
MATCH (p:Person {bibgraph_id: id})
OPTIONAL MATCH (p)-[r:AUTHORED {derived: true}]->(w:Publication)
WITH id, w.bibgraph_id AS work, r.position AS position WHERE work IS NOT NULL
RETURN id, work, position, false AS edited
UNION ALL
UNWIND $rows AS id
MATCH (p:Person {bibgraph_id: id})
OPTIONAL MATCH (p)-[r:EDITED {derived: true}]->(w:Publication)
WITH id, w.bibgraph_id AS work, r.position AS position WHERE work IS NOT NULL
RETURN id, work, position, true AS edited

// [works]
UNWIND $rows AS id
MATCH (w:Publication {bibgraph_id: id}) RETURN id, w.work

// [update]
UNWIND $rows AS row
MATCH (p:Person {bibgraph_id: row.bibgraph_id})
WITH row, p, p.title AS title
SET p += row, p.title = title

// [delete]
UNWIND $rows AS id
MATCH (p:Person {bibgraph_id: id}) DETACH DELETE p

// [delete_authored]
UNWIND $rows AS row
WITH row, row.b AS work
MATCH (:Publication {bibgraph_id: work})<-[r:AUTHORED]-(p:Person)
WHERE p.bibgraph_id = row.a AND r.position = row.position AND r.derived
DELETE r

// [delete_edited]
UNWIND $rows AS row
WITH row, row.b AS work
MATCH (:Publication {bibgraph_id: work})<-[r:EDITED]-(p:Person)
WHERE p.bibgraph_id = row.a AND r.position = row.position AND r.derived
DELETE r

// [by_coauthors] A work signed with an ambiguous initial goes to the one candidate who has written
// with its co-authors before.
UNWIND $rows AS candidate
WITH candidate WHERE candidate.shared > 0
WITH candidate.authorship AS authorship, count(*) AS candidates, min(candidate.person) AS person
WHERE candidates = 1
RETURN authorship, person
