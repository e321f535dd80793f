// Titles that differ in a pair of words such as "microeconomics" and "macroeconomics".
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
// Neo4j: USING INDEX r:RESEMBLES(verdict)
WHERE r.contrast
SET r.verdict = 'apart', r.rule = $rule
