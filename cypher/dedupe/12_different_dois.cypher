// Different DOIs and different titles. With one title they are a preprint, an edition or a misprint.
WHEN r.doi = -1 AND ((r.title < 97 AND r.part < 100) OR r.generic) AND r.place < 1
THEN 'apart'
