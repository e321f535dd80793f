// An ancient or medieval work, whatever the year of the edition.
WHEN a.form = 'classic' AND b.form = 'classic' AND r.title = 100
THEN 'join'
