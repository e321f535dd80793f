// "Forthcoming", or a document of the corpus that prints no year, and a dated work of that title.
WHEN a.has_author AND (NOT a.has_year OR NOT b.has_year) AND NOT r.generic AND r.numbers >= 0
  AND ((r.title >= 90 AND r.only_a = 0 AND r.only_b = 0) OR r.part >= 95
       OR (r.words >= 5 AND r.only_a = 0 AND (r.only_b <= 1 OR r.inside)))
THEN 'fit'
