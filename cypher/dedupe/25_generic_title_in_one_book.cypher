// Two references to the "Introduction" of one book.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
// Neo4j: USING INDEX r:RESEMBLES(verdict)
WHERE r.generic AND a.title <> '' AND r.venue = 1
SET r.verdict = 'join', r.rule = $rule
