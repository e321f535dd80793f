// A bare "Lewis 1973", or a journal without a title, and what that author published in that year.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.title = '' AND a.family <> '' AND (r.same_year OR (a.year = 0 AND b.year = 0 AND b.title = ''))
  AND r.venue >= 0 AND (a.container = '' OR b.form <> 'book')
  AND (r.coauthors >= 0 OR (a.names = '' AND a.scope STARTS WITH 'own '))
  AND (a.volume = b.volume OR a.volume = '' OR b.volume = '')
  AND (b.title <> '' OR a.letter = b.letter OR (a.letter <> '' AND b.letter <> ''))
SET r.verdict = 'fit', r.rule = $rule
