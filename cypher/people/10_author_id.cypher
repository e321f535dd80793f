// Semantic Scholar gives both forms of the name one author id.
UNWIND $rows AS pair
WITH pair WHERE pair.author_id = 1
RETURN pair.a, pair.b, 'join'
