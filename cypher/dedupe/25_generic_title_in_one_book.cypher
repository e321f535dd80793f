// Two references to the "Introduction" of one book.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE r.generic AND a.title <> '' AND r.venue = 1
SET r.verdict = 'join', r.rule = $rule
