// Editions and reprints, and a working paper with its published form: one title in different years.
// A short title must be exact, and under the same names.
WHEN a.has_author AND a.has_year AND b.has_year AND r.numbers = 1 AND NOT r.generic
  AND r.only_a = 0 AND r.only_b = 0
  AND ((r.title >= 92 AND r.words >= 3) OR (r.title = 100 AND (r.coauthors >= 0 OR r.shared > 1
       OR (NOT a.has_container AND NOT b.has_container))))
THEN 'join'
