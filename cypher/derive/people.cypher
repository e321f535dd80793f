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

// [add] kglite copies a new name into `title`.
UNWIND $rows AS row
CREATE (p:Person {bibgraph_id: row.bibgraph_id}) SET p += row, p.title = null

// [update]
UNWIND $rows AS row
MATCH (p:Person {bibgraph_id: row.bibgraph_id})
WITH row, p, p.title AS title
SET p += row, p.title = title

// [delete]
UNWIND $rows AS id
MATCH (p:Person {bibgraph_id: id}) DETACH DELETE p

// [add_authored]
UNWIND $rows AS row
WITH row, row.person AS person, row.work AS work
MATCH (p:Person {bibgraph_id: person})
WITH row, work, p
MATCH (w:Publication {bibgraph_id: work})
CREATE (p)-[:AUTHORED {position: row.position, derived: true}]->(w)

// [add_edited]
UNWIND $rows AS row
WITH row, row.person AS person, row.work AS work
MATCH (p:Person {bibgraph_id: person})
WITH row, work, p
MATCH (w:Publication {bibgraph_id: work})
CREATE (p)-[:EDITED {position: row.position, derived: true}]->(w)

// [delete_authored]
UNWIND $rows AS row
WITH row, row.work AS work
MATCH (:Publication {bibgraph_id: work})<-[r:AUTHORED]-(p:Person)
WHERE p.bibgraph_id = row.person AND r.position = row.position AND r.derived
DELETE r

// [delete_edited]
UNWIND $rows AS row
WITH row, row.work AS work
MATCH (:Publication {bibgraph_id: work})<-[r:EDITED]-(p:Person)
WHERE p.bibgraph_id = row.person AND r.position = row.position AND r.derived
DELETE r
