// A title without its subtitle or volume, in the same year. An article is no short form of a book
// that begins alike, nor the reverse.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.family <> '' AND a.title <> '' AND r.same_year AND (r.part >= 93 OR r.title = 100)
  AND NOT (a.form = 'book' AND b.form = 'article' AND b.page <> '')
  AND NOT (b.form = 'book' AND a.form = 'article' AND a.page <> '')
  AND (r.words >= 4 OR NOT (
    (a.form = 'book' AND b.form = 'article') OR (a.form = 'article' AND b.form = 'book')
    OR (r.venue = -1 AND NOT r.generic)))
SET r.verdict = 'fit', r.rule = $rule
