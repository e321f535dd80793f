// Different DOIs and different titles. With one title they are a preprint, an edition or a misprint.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.doi <> b.doi AND ((r.title < 97 AND r.part < 100) OR r.generic) AND r.place < 1
SET r.verdict = 'apart', r.rule = $rule
