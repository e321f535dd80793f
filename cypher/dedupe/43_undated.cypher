// "Forthcoming", or a document of the corpus that prints no year, and a dated work of that title.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.family <> '' AND (a.year = 0 OR b.year = 0) AND NOT r.generic AND r.numbers >= 0
  AND ((r.title >= 90 AND r.only_a = 0 AND r.only_b = 0) OR r.part >= 95
       OR (r.words >= 5 AND r.only_a = 0 AND (r.only_b <= 1 OR r.inside)))
SET r.verdict = 'fit', r.rule = $rule
