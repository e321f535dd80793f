// A paper in a meeting's proceedings, and the journal article of a later or earlier year that shares
// its title, are two publications.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE r.place = -1 AND r.venue = -1 AND NOT r.same_year AND a.year <> 0 AND b.year <> 0
  AND ((a.form = 'paper' AND b.form = 'article' AND b.volume <> '')
       OR (b.form = 'paper' AND a.form = 'article' AND a.volume <> ''))
SET r.verdict = 'apart', r.rule = $rule
