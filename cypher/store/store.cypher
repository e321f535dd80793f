// The one node that marks a database as holding a bibgraph graph.

// [embedded_tables] LadybugDB only.
CALL show_tables() RETURN name

// [await_indexes] Neo4j only.
CALL db.awaitIndexes()

// [format]
MATCH (s:Bibgraph {bibgraph_id: 'store'}) RETURN s.format

// [create]
MERGE (s:Bibgraph {bibgraph_id: 'store'}) ON CREATE SET s.format = $format, s.revision = 0

// [set_format]
MATCH (s:Bibgraph {bibgraph_id: 'store'}) SET s.format = $format

// [delete]
MATCH (s:Bibgraph {bibgraph_id: 'store'}) DELETE s

// [lock] Every write to Neo4j begins with this. Writers then take turns, so they cannot deadlock
// on much-cited works, and a reader can tell that the graph has changed.
MATCH (s:Bibgraph {bibgraph_id: 'store'}) SET s.revision = s.revision + 1 RETURN s.revision

// [revision]
MATCH (s:Bibgraph {bibgraph_id: 'store'}) RETURN s.revision

// [text_bytes] No column of text is much larger than this.
MATCH (d:Document) RETURN sum(d.text_bytes)
