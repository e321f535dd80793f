// Two documents of the corpus that give no telling title or no author never share a node.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.scope STARTS WITH 'own ' AND b.scope STARTS WITH 'own '
SET r.verdict = 'apart', r.rule = $rule
