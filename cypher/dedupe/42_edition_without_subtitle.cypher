// Another edition, cited without the subtitle. Under a short title, both must be books, or stand in
// one volume.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.family <> '' AND a.year <> 0 AND b.year <> 0 AND NOT r.generic AND r.numbers >= 0
  AND (r.part >= 97 OR r.title = 100)
  AND ((a.container = '' AND b.container = '') OR r.place = 1 OR (r.venue = 1 AND r.place = 0 AND r.words >= 2)
       OR (r.words >= 4 AND a.form <> 'book' AND b.form <> 'book'))
  AND (r.coauthors >= 0 OR r.words >= 3)
SET r.verdict = 'fit', r.rule = $rule
