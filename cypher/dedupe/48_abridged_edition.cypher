// Another edition of a book whose title Web of Science abbreviates.
WHEN r.abridges = 'title' AND NOT b.has_container AND a.has_author
THEN 'fit'
