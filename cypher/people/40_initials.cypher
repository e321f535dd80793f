// "D. K. Lewis", "D. Lewis" or plain "Lewis" is the one fuller name that fits it. If several fit, it
// bridges none of them.
UNWIND $rows AS pair
WITH pair WHERE pair.spelled_out = false
RETURN pair.a, pair.b, 'fit'
