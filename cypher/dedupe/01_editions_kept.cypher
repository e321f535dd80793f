// Applies only after `bibgraph dedupe --keep-editions`: each year's edition is a work of its own.
WHEN $keep_editions AND a.has_year AND b.has_year AND r.years_apart > 0
  AND a.form <> 'draft' AND b.form <> 'draft'
THEN 'apart'
