// One title under wholly different names: a review, a namesake, or a name that was misread.
WHEN a.has_author AND r.author < 70 AND r.shared = 0
  AND r.title >= 95 AND r.words >= 3 AND r.same_year AND NOT r.generic
THEN 'doubt'
