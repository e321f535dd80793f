// Two pieces that begin on different pages, unless a telling title shows that a page is miscited or
// the piece reprinted. Two chapters of one book can share its DOI; a column keeps its title.
// A long title may be cited both as it appeared online and as it appeared in an issue.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE r.place = -1 AND (
    a.title = '' OR r.generic
    OR (r.title < 90 AND r.part < 95 AND r.main < 100 AND NOT r.inside)
    OR (r.venue = 1 AND r.title < 100 AND r.only_b > 0 AND r.same_year
        AND NOT (r.part = 100 AND r.words >= 3 AND a.volume = b.volume AND r.reply = 0))
    OR (r.venue = 1 AND NOT r.same_year AND a.year <> 0 AND b.year <> 0
        AND a.volume <> b.volume AND a.volume <> '' AND b.volume <> ''
        AND NOT (r.words >= 6 AND r.title >= 95 AND abs(a.year - b.year) <= 2)))
SET r.verdict = 'apart', r.rule = $rule
