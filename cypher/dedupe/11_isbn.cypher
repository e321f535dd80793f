// The same ISBN, with a compatible title or author. A chapter carries its book's ISBN, so between
// chapters only the title counts.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.isbn = b.isbn AND (
    ((r.title >= 85 OR r.part >= 90) AND (NOT r.generic OR r.author >= 80))
    OR (r.author >= 80 AND a.container = '' AND b.container = ''))
SET r.verdict = 'join', r.rule = $rule
