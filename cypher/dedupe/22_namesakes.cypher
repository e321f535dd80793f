// Two people with one surname. Co-authors, or a long title in one year, outweigh an initial.
WHEN r.given = -1 AND r.author = 100 AND NOT (
    (r.title >= 92 OR r.part >= 95) AND (r.shared > 1 OR (r.same_year AND r.words >= 6)))
THEN 'apart'
