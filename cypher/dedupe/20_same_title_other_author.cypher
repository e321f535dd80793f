// One title under wholly different names: a review, a namesake, or a name that was misread.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.family <> '' AND r.author < 70 AND r.shared = 0
  AND r.title >= 95 AND r.words >= 3 AND r.same_year AND NOT r.generic
SET r.verdict = 'doubt', r.rule = $rule
