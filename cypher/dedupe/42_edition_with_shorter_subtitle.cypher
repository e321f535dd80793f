// Editions of a book whose subtitle is cut short in one reference, or runs on into its imprint.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.family <> '' AND NOT r.generic AND r.numbers >= 0 AND r.coauthors >= 0
  AND a.container = '' AND b.container = ''
  AND r.main = 100 AND r.main_words >= 3 AND r.only_a = 0 AND r.words > r.main_words
SET r.verdict = 'fit', r.rule = $rule
