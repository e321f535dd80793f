// In one year, a long main title with differing tails, where nothing else sets them apart.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.family <> '' AND r.same_year AND r.numbers >= 0 AND r.place >= 0 AND r.venue >= 0
  AND r.main >= 97 AND r.main_words >= 4 AND r.coauthors >= 0
  AND (r.title >= 90 OR a.container = '' OR b.container = '')
SET r.verdict = 'fit', r.rule = $rule
