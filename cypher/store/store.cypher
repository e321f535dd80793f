// Neo4j only: the one node that marks a database as holding a bibgraph graph, and the schema.

// [await_indexes]
CALL db.awaitIndexes()

// [constraints]
SHOW CONSTRAINTS YIELD name WHERE name =~ 'bibgraph_\\w+' RETURN name

// [indexes]
SHOW INDEXES YIELD name WHERE name =~ 'bibgraph_\\w+' RETURN name

// [format]
MATCH (s:Bibgraph {bibgraph_id: 'store'}) RETURN s.format

// [create]
MERGE (s:Bibgraph {bibgraph_id: 'store'})
ON CREATE SET s.format = $format, s.derivation = $derivation, s.revision = 0

// [set_format]
MATCH (s:Bibgraph {bibgraph_id: 'store'}) SET s.format = $format

// [derivation]
MATCH (s:Bibgraph {bibgraph_id: 'store'}) RETURN s.derivation

// [set_derivation]
MATCH (s:Bibgraph {bibgraph_id: 'store'}) SET s.derivation = $derivation

// [lock] Every write begins with this. Writers then take turns, so they cannot deadlock on
// much-cited works, and a reader can tell that the graph has changed.
MATCH (s:Bibgraph {bibgraph_id: 'store'}) SET s.revision = s.revision + 1
RETURN s.revision, s.derivation

// [revision]
MATCH (s:Bibgraph {bibgraph_id: 'store'}) RETURN s.revision

// [erase] Repeated until it returns 0.
MATCH (n:$($label)) WHERE n.bibgraph_id IS NOT NULL OR n.bibgraph_was IS NOT NULL
WITH n LIMIT $batch DETACH DELETE n RETURN count(*)
