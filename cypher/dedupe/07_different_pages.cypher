// Two pieces that begin on different pages, unless a telling title shows that a page is miscited or
// the piece reprinted. Two chapters of one book can share its DOI; a column keeps its title.
// A long title may be cited both as it appeared online and as it appeared in an issue.
WHEN r.place = -1 AND (
    NOT a.has_title OR r.generic
    OR (r.title < 90 AND r.part < 95 AND r.main < 100 AND NOT r.inside)
    OR (r.venue = 1 AND r.title < 100 AND r.only_b > 0 AND r.same_year
        AND NOT (r.part = 100 AND r.words >= 3 AND r.same_volume AND r.reply = 0))
    OR (r.venue = 1 AND NOT r.same_year AND a.has_year AND b.has_year AND r.volume = -1
        AND NOT (r.words >= 6 AND r.title >= 95 AND r.years_apart <= 2)))
THEN 'apart'
