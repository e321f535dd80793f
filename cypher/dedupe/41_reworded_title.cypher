// In one year, a long title with a word lost, cut short, or run together with what follows it.
WHEN a.has_author AND r.same_year AND NOT r.generic AND r.numbers >= 0 AND r.place >= 0
  AND r.only_a = 0 AND r.coauthors >= 0
  AND NOT (a.form = 'book' AND b.form = 'article') AND NOT (a.form = 'article' AND b.form = 'book')
  AND r.venue >= 0
  AND ((r.words >= 4 AND (r.inside OR (r.only_b = 1 AND r.title >= 80)))
       OR (r.words >= 2 AND r.venue = 1 AND r.inside))
THEN 'fit'
