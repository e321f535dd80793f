// A work signed with an ambiguous initial goes to the one candidate who has written with its
// co-authors before.
UNWIND $rows AS candidate
WITH candidate WHERE candidate.shared > 0
WITH candidate.authorship AS authorship, count(*) AS candidates, min(candidate.person) AS person
WHERE candidates = 1
RETURN authorship, person
