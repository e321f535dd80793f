// "David K. Lewis" and "David M. Lewis"; two names that sign one work; or two author ids under a
// mere initial.
UNWIND $rows AS pair
WITH pair WHERE pair.middle = -1 OR pair.one_work = true OR (pair.author_id = -1 AND pair.spelled_out = false)
RETURN pair.a, pair.b, 'apart'
