// Two references to the "Introduction" of one book.
WHEN r.generic AND a.has_title AND r.venue = 1
THEN 'join'
