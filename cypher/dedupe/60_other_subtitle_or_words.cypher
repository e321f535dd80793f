// Near enough to ask about in `bibgraph review`, and too far to join.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.title <> '' AND NOT r.generic
  AND (r.title >= 85 OR r.part >= 90 OR r.main >= 95 OR (r.inside AND r.same_year AND r.words >= 2)
       OR a.doi = b.doi)
SET r.verdict = 'doubt', r.rule = $rule
