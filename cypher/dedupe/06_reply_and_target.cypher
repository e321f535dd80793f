// A review, reply or erratum repeats the title of the work that it answers. A subtitle such as
// "a reply" may simply have been dropped, so it parts the two only with another year or page.
WHEN a.has_title AND r.place < 1 AND r.title < 97
  AND (r.reply = 2 OR (r.reply = 1 AND (r.place = -1 OR (a.has_year AND NOT r.same_year))))
THEN 'apart'
