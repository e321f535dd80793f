// An abridged reference names its source, so author and year alone do not make it another work.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.form = 'abridged' AND (b.title <> '' OR b.container <> '')
DELETE r
