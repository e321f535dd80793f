// PubMed, Semantic Scholar, OpenAlex or DBLP gives both the same id.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.catalogue = b.catalogue
SET r.verdict = 'join', r.rule = $rule
