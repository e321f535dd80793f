// A title without its subtitle or volume, in the same year. An article is no short form of a book
// that begins alike, nor the reverse.
WHEN a.has_author AND a.has_title AND r.same_year AND (r.part >= 93 OR r.title = 100)
  AND NOT (a.form = 'book' AND b.form = 'article' AND b.has_page)
  AND NOT (b.form = 'book' AND a.form = 'article' AND a.has_page)
  AND (r.words >= 4 OR NOT (
    (a.form = 'book' AND b.form = 'article') OR (a.form = 'article' AND b.form = 'book')
    OR (r.venue = -1 AND NOT r.generic)))
THEN 'fit'
