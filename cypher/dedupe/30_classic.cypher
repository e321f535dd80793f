// An ancient or medieval work, whatever the year of the edition.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.form = 'classic' AND b.form = 'classic' AND r.title = 100
SET r.verdict = 'join', r.rule = $rule
