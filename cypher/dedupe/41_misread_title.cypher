// In one year, titles that differ in a letter or two, where OCR has made or unmade a number.
WHEN a.has_author AND r.same_year AND NOT r.generic AND r.numbers <> -1 AND r.place >= 0
  AND r.title >= 94 AND r.main >= 94 AND r.title < 100 AND r.part < 100 AND r.words >= 4
  AND r.coauthors >= 0 AND r.venue >= 0 AND r.numbers <> 1
THEN 'fit'
