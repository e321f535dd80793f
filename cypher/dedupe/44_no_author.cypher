// A telling title with no author, such as that of a PDF whose byline could not be read.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.family = '' AND r.numbers >= 0 AND r.only_a = 0 AND (r.title >= 95 OR r.part >= 97)
  AND ((r.same_year AND r.words >= 3) OR (r.words >= 4 AND (a.year = 0 OR a.scope STARTS WITH 'own ')))
SET r.verdict = 'fit', r.rule = $rule
