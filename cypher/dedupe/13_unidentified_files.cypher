// Two documents of the corpus that give no telling title or no author never share a node.
WHEN a.unidentified AND b.unidentified
THEN 'apart'
