// One is printed as standing in the other. They may well share an ISBN, a DOI or a title.
WHEN r.holds
THEN 'apart'
