// The same year, volume and first page, with an author or most of the title in common.
WHEN r.place = 1 AND r.same_year AND r.numbers <> -1 AND (
    ((r.author >= 80 OR r.shared > 0) AND (r.title >= 75 OR r.part >= 90 OR r.main >= 90 OR r.inside))
    OR (r.title >= 90 AND r.words >= 3)
    OR (NOT a.has_title AND r.venue >= 0
        AND (r.author >= 80 OR (NOT a.has_author AND r.venue = 1))))
THEN 'join'
