#import "_paper.typ": *
#show: paper.with(
  title: "Copybook Verses and the Myth of the Singing Port",
  author: "Imogen Dunmore",
  journal: "Scribal Studies 35 (2011)",
  first-page: 201,
  style: "modern-language-association",
  abstract: [Nineteen of the Skarrow verses stand in a copybook of the town's own school.],
)

= A source

The case for the singing port has grown from a suggestion @adeyemi2004[2] into a statistic
@castellan2009[90]. Neither form of it survives the discovery of a source. Among the papers of
the grammar school, whose history has been written without them @nyberg1998[9], lies a copybook
of 1604. It is of the common northern type @prewitt1984[_The Northern Copybook_, 31], and it holds nineteen of the verses.

= The eye and the ear

A copyist skips from one word to the same word further on, while a listener mistakes one sound for
another @prewitt1993[235]. The margins show eleven skips and only two mishearings. One clerk
even repeats a line that the copybook repeats by accident. This is the behaviour that was predicted
of him @brandvold2007[47], and that is known from offices across the sea @vonarnau1971[202].

The short lines beside heavy cargo remain to be explained @castellan2009[91]. Stone and timber
paid toll by a long formula, which left a narrow margin @szabo1990[66]. A narrow margin takes a
short line. Several of the shortest are rhymes for the multiplication table, which a clerk would
mutter over a hard sum @ferreira2010[18].

= The myth

We want the poor to have left us their voices, and each age finds them where it looks
@moreau2000[4]. What the margins really keep is the boredom of educated young men
@brandvold2007[48]. Their training was long and their work was dull @halloran1957[88], and
what they drew and rhymed to get through it deserves study for its own sake @delacroix2002[92].
