// "Introduction" is one work only in one year, in one book, by the same people.
WHEN r.generic AND a.has_title AND (
    r.title < 95 OR r.years_apart > 0 OR r.venue = -1 OR r.coauthors = -1 OR NOT a.has_author
    OR r.volume = -1)
THEN 'apart'
