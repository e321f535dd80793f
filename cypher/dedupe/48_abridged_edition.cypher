// Another edition of a book whose title Web of Science abbreviates.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE r.abridges = 'title' AND b.container = '' AND a.family <> ''
SET r.verdict = 'fit', r.rule = $rule
