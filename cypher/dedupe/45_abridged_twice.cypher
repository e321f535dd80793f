// Web of Science's "RAWLS J, 1971, THEORY JUSTICE" and "Rawls John, 1971, THEORY JUSTICE".
WHEN a.form = 'abridged' AND b.form = 'abridged' AND r.abridges = 'source'
  AND r.years_apart = 0 AND r.same_volume AND r.same_family
THEN 'join'
