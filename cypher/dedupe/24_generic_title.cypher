// "Introduction" is one work only in one year, in one book, by the same people.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE r.generic AND a.title <> '' AND (
    r.title < 95 OR a.year <> b.year OR r.venue = -1 OR r.coauthors = -1 OR a.family = ''
    OR (a.volume <> b.volume AND a.volume <> '' AND b.volume <> ''))
SET r.verdict = 'apart', r.rule = $rule
