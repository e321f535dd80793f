// The same author, year and title. This covers case, accents, articles, "Goedel", "Fintel, Kai von"
// and "et al." against the full list, which the measures are blind to.
WHEN r.title = 100 AND r.years_apart = 0 AND r.numbers = 1 AND NOT r.generic
  AND (a.has_author OR (NOT b.has_author AND r.venue >= 0))
THEN 'join'
