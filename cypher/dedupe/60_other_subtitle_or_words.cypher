// Near enough to ask about in `bibgraph review`, and too far to join.
WHEN a.has_title AND NOT r.generic
  AND (r.title >= 85 OR r.part >= 90 OR r.main >= 95 OR (r.inside AND r.same_year AND r.words >= 2)
       OR r.doi = 1)
THEN 'doubt'
