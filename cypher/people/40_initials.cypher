// "D. K. Lewis", "D. Lewis" or plain "Lewis" is the one fuller name that fits it. If several fit, it
// bridges none of them.
WHEN NOT r.spelled_out
THEN 'fit'
