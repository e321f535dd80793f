// Titles that differ in a pair of words such as "microeconomics" and "macroeconomics".
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE r.contrast
SET r.verdict = 'apart', r.rule = $rule
