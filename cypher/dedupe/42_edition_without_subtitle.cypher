// Another edition, cited without the subtitle. Under a short title, both must be books, or stand in
// one volume.
WHEN a.has_author AND a.has_year AND b.has_year AND NOT r.generic AND r.numbers >= 0
  AND (r.part >= 97 OR r.title = 100)
  AND ((NOT a.has_container AND NOT b.has_container) OR r.place = 1
       OR (r.venue = 1 AND r.place = 0 AND r.words >= 2)
       OR (r.words >= 4 AND a.form <> 'book' AND b.form <> 'book'))
  AND (r.coauthors >= 0 OR r.words >= 3)
THEN 'fit'
