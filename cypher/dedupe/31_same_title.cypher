// The same author, year and title. This covers case, accents, articles, "Goedel", "Fintel, Kai von"
// and "et al." against the full list, which the measures are blind to.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE r.title = 100 AND a.year = b.year AND r.numbers = 1 AND NOT r.generic
  AND (a.family <> '' OR (b.family = '' AND r.venue >= 0))
SET r.verdict = 'join', r.rule = $rule
