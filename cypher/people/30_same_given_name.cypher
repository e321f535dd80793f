// "David Lewis" is "David K. Lewis", and "Dan" is "Daniel", if there is only one such.
WHEN r.spelled_out OR r.same
THEN 'fit'
