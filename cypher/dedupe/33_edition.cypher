// Editions and reprints, and a working paper with its published form: one title in different years.
// A short title must be exact, and under the same names.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.family <> '' AND a.year <> 0 AND b.year <> 0 AND r.numbers = 1 AND NOT r.generic
  AND r.only_a = 0 AND r.only_b = 0
  AND ((r.title >= 92 AND r.words >= 3) OR (r.title = 100 AND (r.coauthors >= 0 OR r.shared > 1
       OR (a.container = '' AND b.container = ''))))
SET r.verdict = 'join', r.rule = $rule
