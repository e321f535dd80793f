// One document's "Lewis 1973a" and "Lewis 1973b". Between documents, letters mean nothing.
WHEN r.same_scope AND r.letter = -1
THEN 'apart'
