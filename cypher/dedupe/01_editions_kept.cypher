// With `bibgraph dedupe --keep-editions`, each year's edition is a work of its own.
MATCH (a)-[r:RESEMBLES {verdict: 'open'}]->(b)
WHERE $keep_editions AND a.year <> 0 AND b.year <> 0 AND a.year <> b.year
  AND a.form <> 'draft' AND b.form <> 'draft'
SET r.verdict = 'apart', r.rule = $rule
