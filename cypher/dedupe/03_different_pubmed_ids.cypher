// PubMed gives each article one id. (The other catalogues list preprints separately.)
WHEN a.in_pubmed AND b.in_pubmed
THEN 'apart'
