// "David K. Lewis" and "David M. Lewis"; two names that sign one work; or two author ids under a
// mere initial.
WHEN r.middle = -1 OR r.one_work OR (r.author_id = -1 AND NOT r.spelled_out)
THEN 'apart'
