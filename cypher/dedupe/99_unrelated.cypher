// No rule has anything to say about these pairs.
MATCH (:Variant)-[r:RESEMBLES {verdict: 'open'}]->(:Variant)
// Neo4j: USING INDEX r:RESEMBLES(verdict)
DELETE r
