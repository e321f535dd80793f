// Editions of a book whose subtitle is cut short in one reference, or runs on into its imprint.
WHEN a.has_author AND NOT r.generic AND r.numbers >= 0 AND r.coauthors >= 0
  AND NOT a.has_container AND NOT b.has_container
  AND r.main = 100 AND r.main_words >= 3 AND r.only_a = 0 AND r.words > r.main_words
THEN 'fit'
