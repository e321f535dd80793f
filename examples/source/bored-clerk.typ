#import "_paper.typ": *
#show: paper.with(
  title: "The Bored Clerk: Pen Trials at Skarrow",
  author: "Henrik Brandvold",
  journal: "Scribal Studies 31 (2007)",
  first-page: 45,
  style: "apa",
  abstract: [The Skarrow verses are pen trials and school rhymes. Nothing in them requires a singer.],
)

= A romantic reading

#by(<adeyemi2004>) has revived the belief that the margins of the Skarrow toll books preserve the
songs of the quay. The belief goes back to #by(<thrale1868>), and it has lost none of its charm. It
rests on three claims: that the verses have refrains, that their spelling is phonetic, and that
they are too long to be trials of the pen @adeyemi2004[p.~3]. Each has a duller explanation.

= What clerks did

A customs clerk cut a new quill several times a day and tried it on the nearest blank paper
@halloran1957 @halloran1966. What he wrote was what his hand knew best, namely the rhymes from
which he had learned to write. #by(<vonarnau1971>) collected over two thousand such trials from
German offices, and some fill half a page. Refrains are common among them, because a writing master
sets the same line again and again @prewitt1984[p.~77].

The spelling proves no more. #by(<szabo1990>) found that port clerks spelled even the names of
their own towns in four or five ways. We do have a test that tells dictation from copying
@prewitt1993, and it should be applied before anyone speaks of the ear. The clerks of Skarrow all
came from one grammar school @nyberg1998[p.~140], and would have shared one stock of rhymes.

= The days of heavy cargo

It is true that the verses cluster on busy days @adeyemi2004. But on busy days more entries were
written, more quills were worn out, and more were tried. I have described this rhythm of the office
elsewhere @brandvold2003. It has nothing to do with the rhythm of the rope, however well
#by(<lindqvist1962>) understood that. The calendar was right to speak of scribbles @marchbank1931,
and scribbles have a history of their own @delacroix2002. As #by(<halloran1966>) put it, the idle
pen is the most faithful witness of the schoolroom.
