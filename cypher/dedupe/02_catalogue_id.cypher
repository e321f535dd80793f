// PubMed, Semantic Scholar, OpenAlex or DBLP gives both the same id.
WHEN r.catalogue = 1
THEN 'join'
