#import "_paper.typ": *
#show: paper.with(
  title: "What the Older Ink Still Sings",
  author: "Folake Adeyemi",
  journal: "Journal of Maritime Song 27 (2019)",
  first-page: 130,
  style: "american-sociological-association",
  abstract: [Twenty-nine verses are neither forged nor copied. They are still best explained as songs.],
)

= What I concede

Fifteen years ago I claimed all the Skarrow verses for the quay @adeyemi2004. I was wrong about
most of them. #by(<eskildsen2013>) have shown that thirty-eight are late, and I accept the account
of their author given by #by(<fairweather2015>). Nineteen come from the school @dunmore2011 and
eight from Bremen @grunewald2017.

= What remains

Twenty-nine verses are in the older ink and have no written source. I have repeated on these the
count made by #by(<castellan2009>). The effect of the cargo is smaller, but it is there, and it does
not depend on the width of the margin. Both of the mishearings that #by(<dunmore2011>) found belong
to this group, and none of the skips. Their refrains fall where a crew would pull
@lindqvist1975a @tamura1996.

Nor does a written source exclude a sung one. Rhymes pass from the street into the schoolroom and
back @okonjo1991, and they cross the sea with crews more easily than with apprentices @mbeki2012.
The line between the two is one that scholars draw @okonjo1983.

= The forger as witness

Even the forgeries have their use. Their author had heard the last hand crane at work
@thrale1874, and his inventions fit the timings of #by(<ibarra1999>) too well to be mere
inventions. He is a bad witness for 1620 and a good one for 1820. A song is kept by those who
change it @mbeki2012[p.~201], and its measure by the work that it serves @lindqvist1962.
