// Finding what the user has named.

// [publication]
UNWIND $rows AS typed
MATCH (p:Publication {key: typed}) WHERE p.bibgraph_id IS NOT NULL
RETURN p.bibgraph_id AS id, p.key AS key, p.title AS title

// [by_id]
UNWIND $rows AS id
MATCH (p:Publication {bibgraph_id: id}) RETURN id, p.key AS key, p.title AS title

// [publications]
MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL
RETURN p.bibgraph_id AS id, p.key AS key, p.title AS title, p.years AS years

// [people]
MATCH (p:Person) WHERE p.bibgraph_id IS NOT NULL
RETURN p.bibgraph_id AS id, p.name AS name, p.block AS block
