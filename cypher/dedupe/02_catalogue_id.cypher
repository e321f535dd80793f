// PubMed, Semantic Scholar, OpenAlex or DBLP gives both the same id.
MATCH (a)-[r:RESEMBLES {verdict: 'open'}]->(b)
WHERE a.catalogue = b.catalogue
SET r.verdict = 'join', r.rule = $rule
