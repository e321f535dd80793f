// PubMed gives each article one id. (The other catalogues list preprints separately.)
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.catalogue STARTS WITH 'pmid:' AND b.catalogue STARTS WITH 'pmid:'
SET r.verdict = 'apart', r.rule = $rule
