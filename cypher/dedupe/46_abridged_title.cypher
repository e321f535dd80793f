// "RAWLS J, 1971, THEORY JUSTICE" and the book of that author and year whose title it abbreviates.
WHEN r.abridges = 'title' AND r.same_year AND a.has_author
THEN 'fit'
