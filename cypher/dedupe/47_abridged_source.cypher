// An article or chapter, which Web of Science cites by its journal or book alone.
MATCH (a:Variant)-[r:RESEMBLES {verdict: 'open'}]->(b:Variant)
WHERE r.abridges = 'source' AND r.same_year AND a.family <> ''
  AND (a.volume = b.volume OR a.volume = '' OR b.volume = '')
SET r.verdict = 'fit', r.rule = $rule
