// "RAWLS J, 1971, THEORY JUSTICE" and the book of that author and year whose title it abbreviates.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE r.abridges = 'title' AND r.same_year AND a.family <> ''
SET r.verdict = 'fit', r.rule = $rule
