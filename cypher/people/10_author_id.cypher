// Semantic Scholar gives both forms of the name one author id.
WHEN r.author_id = 1
THEN 'join'
