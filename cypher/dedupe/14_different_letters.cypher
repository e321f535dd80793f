// One document's "Lewis 1973a" and "Lewis 1973b". Between documents, letters mean nothing.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.scope = b.scope AND a.letter <> '' AND b.letter <> '' AND a.letter <> b.letter
SET r.verdict = 'apart', r.rule = $rule
