// Typing and OCR slips: every word of each title has its like in the other.
WHEN a.has_author AND r.same_year AND r.numbers = 1 AND NOT r.generic
  AND r.title >= 85 AND r.only_a = 0 AND r.only_b = 0
THEN 'join'
