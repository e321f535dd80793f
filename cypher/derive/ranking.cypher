// The Ranking node, which the saved query `central` reads in Neo4j Browser.

// [keys]
MATCH (p:Publication) WHERE p.bibgraph_id IS NOT NULL RETURN p.key

// [citations]
MATCH (a:Publication)-[c:CITES]->(b:Publication)
WHERE a.bibgraph_id IS NOT NULL AND b.bibgraph_id IS NOT NULL AND c.weight > 0
RETURN a.key AS key, collect(b.key) AS works, collect(c.weight) AS weights

// [edges] Neo4j knows this number without counting.
MATCH ()-[c:CITES]->() RETURN count(c)

// [forget]
MATCH (r:Ranking {bibgraph_id: 'ranking'}) DETACH DELETE r

// [save]
CREATE (r:Ranking) SET r = $ranking
