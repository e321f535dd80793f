// One is printed as standing in the other. They may well share an ISBN, a DOI or a title.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE r.holds
SET r.verdict = 'apart', r.rule = $rule
