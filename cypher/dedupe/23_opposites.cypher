// Titles that differ in a pair of words such as "microeconomics" and "macroeconomics".
MATCH (a)-[r:RESEMBLES {verdict: 'open'}]->(b)
WHERE r.contrast
SET r.verdict = 'apart', r.rule = $rule
