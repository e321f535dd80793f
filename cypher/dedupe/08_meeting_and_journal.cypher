// A paper in a meeting's proceedings, and the journal article of a later or earlier year that shares
// its title, are two publications.
WHEN r.place = -1 AND r.venue = -1 AND NOT r.same_year AND a.has_year AND b.has_year
  AND ((a.form = 'paper' AND b.form = 'article' AND b.has_volume)
       OR (b.form = 'paper' AND a.form = 'article' AND a.has_volume))
THEN 'apart'
