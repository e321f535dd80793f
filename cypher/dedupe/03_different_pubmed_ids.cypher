// PubMed gives each article one id. (The other catalogues list preprints separately.)
MATCH (a)-[r:RESEMBLES {verdict: 'open'}]->(b)
WHERE a.catalogue STARTS WITH 'pmid:' AND b.catalogue STARTS WITH 'pmid:'
SET r.verdict = 'apart', r.rule = $rule
