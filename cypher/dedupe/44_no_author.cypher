// A telling title with no author, such as that of a PDF whose byline could not be read.
WHEN NOT a.has_author AND r.numbers >= 0 AND r.only_a = 0 AND (r.title >= 95 OR r.part >= 97)
  AND ((r.same_year AND r.words >= 3) OR (r.words >= 4 AND (NOT a.has_year OR a.unidentified)))
THEN 'fit'
