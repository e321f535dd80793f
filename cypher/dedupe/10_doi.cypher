// The same DOI. Printed DOIs can be wrong, so the title must agree, or else the author with nothing
// against it, or one side must have no more than the DOI.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.doi = b.doi AND (
    r.title >= 85 OR r.part >= 90 OR r.main >= 95
    OR (r.author >= 80 AND (r.title >= 60 OR a.title = '' OR r.same_year OR a.year = 0 OR b.year = 0))
    OR (a.title = '' AND a.family = ''))
SET r.verdict = 'join', r.rule = $rule
