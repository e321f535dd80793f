// Semantic Scholar gives both forms of the name one author id.
UNWIND $rows AS pair
WITH pair WHERE pair.same_id = true
RETURN pair.a, pair.b, 'join'
