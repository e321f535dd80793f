// Volumes and parts I and II; a work and its sequel; reports for different years.
WHEN (r.numbers = -1 OR (r.numbers = -2 AND NOT r.same_year)) AND a.has_title AND r.place < 1
  AND NOT (r.main = 100 AND r.main_words >= 4 AND r.same_year AND r.numbers = -2)
THEN 'apart'
