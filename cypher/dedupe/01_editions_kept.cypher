// Runs only after `bibgraph dedupe --keep-editions`: each year's edition is a work of its own.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE a.year <> 0 AND b.year <> 0 AND a.year <> b.year
  AND a.form <> 'draft' AND b.form <> 'draft'
SET r.verdict = 'apart', r.rule = $rule
