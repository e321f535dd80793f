// Web of Science's "RAWLS J, 1971, THEORY JUSTICE" and "Rawls John, 1971, THEORY JUSTICE".
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.form = 'abridged' AND b.form = 'abridged' AND r.abridges = 'source'
  AND a.year = b.year AND a.volume = b.volume AND a.family = b.family
SET r.verdict = 'join', r.rule = $rule
