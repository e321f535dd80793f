// "David Lewis" is "David K. Lewis", and "Dan" is "Daniel", if there is only one such.
UNWIND $rows AS pair
WITH pair WHERE pair.spelled_out = true OR pair.same = true
RETURN pair.a, pair.b, 'fit'
