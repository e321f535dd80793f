// The same ISBN, with a compatible title or author. A chapter carries its book's ISBN, so between
// chapters only the title counts.
WHEN r.isbn = 1 AND (
    ((r.title >= 85 OR r.part >= 90) AND (NOT r.generic OR r.author >= 80))
    OR (r.author >= 80 AND NOT a.has_container AND NOT b.has_container))
THEN 'join'
