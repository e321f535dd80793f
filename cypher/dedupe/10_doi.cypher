// The same DOI. Printed DOIs can be wrong, so the title must agree, or else the author with nothing
// against it, or one side must have no more than the DOI.
WHEN r.doi = 1 AND (
    r.title >= 85 OR r.part >= 90 OR r.main >= 95
    OR (r.author >= 80 AND (
        r.title >= 60 OR NOT a.has_title OR r.same_year OR NOT a.has_year OR NOT b.has_year))
    OR (NOT a.has_title AND NOT a.has_author))
THEN 'join'
