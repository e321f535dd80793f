// A slip in the first author's name, or authors in another order, need a telling title to be
// believed. After this rule every pair has the same author, or lacks one.
WHEN a.has_author AND r.author < 100 AND NOT (
    (r.author >= 70 OR r.shared > 0) AND NOT r.generic
    AND (r.title >= 92 OR r.part >= 95 OR (r.main = 100 AND r.main_words >= 3))
    AND (r.words >= 4 OR r.shared > 1
         OR (r.author >= 80 AND r.given >= 0 AND (r.same_year OR (r.given = 1 AND r.words >= 2)))))
THEN 'none'
