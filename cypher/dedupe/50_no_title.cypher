// A bare "Lewis 1973", or a journal without a title, and what that author published in that year.
WHEN NOT a.has_title AND a.has_author
  AND (r.same_year OR (NOT a.has_year AND NOT b.has_year AND NOT b.has_title))
  AND r.venue >= 0 AND (NOT a.has_container OR b.form <> 'book')
  AND (r.coauthors >= 0 OR (NOT a.has_coauthors AND a.unidentified))
  AND r.volume >= 0 AND (b.has_title OR a.has_letter = b.has_letter)
THEN 'fit'
