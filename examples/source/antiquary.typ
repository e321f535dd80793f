#import "_paper.typ": *
#show: paper.with(
  title: "The Antiquary Who Heard Too Much",
  author: "Colm Fairweather",
  journal: "Northern Archives Review 52 (2015)",
  first-page: 310,
  style: "chicago-notes",
  listed: false,
  abstract: [Josiah Thrale borrowed the toll books for a winter, and returned them with more songs than they had had.],
)

= The loan

We now know that two in five of the Skarrow verses were written in the nineteenth
century.@eskildsen2013[15] The chemists declined to name the writer. A historian may be less
careful. In the winter of 1866 the corporation lent the toll books to Josiah Thrale, as
corporations then did to any gentleman who asked.@ostrander2006[158] Two years later he
published his collection.@thrale1868

He tells us himself that he spent his boyhood on the quay, and that he grieved when the steam crane
silenced it.@thrale1874[21] He also tells us that he made his own ink from a druggist's
vitriol.@thrale1874[140] Such vitriol is just what the measurements
require.@kowalczyk2005[40]

= The motive

Forgers seldom think of themselves as liars. They supply the evidence that ought to have
survived.@ashdown1979[9] The editors of that generation mended rhymes and filled gaps as a matter
of course,@ashdown1986[50] and the public that bought their books wanted a people who
sang.@moreau2000[112] From mending a song in print to mending it in the manuscript is a short
step.@ashdown1979[73]

= The damage

The finest examples of call and answer in the modern literature are all in the late
ink.@adeyemi2004[2] So are most of the short lines beside stone and
timber.@castellan2009[89] Thrale knew what a hauling song should be, and he put each where it
belonged.@thrale1868[vii] The sceptics were right by accident, for they too took the hands at
face value.@brandvold2007[46] Only the calendarer noticed that some of the writing looked
fresh,@marchbank1931[14] and eighty years passed before anyone measured it.@eskildsen2013[16]
