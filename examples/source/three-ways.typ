#import "_paper.typ": *
#show: paper.with(
  title: "Three Ways to Read a Margin",
  author: "Sanne van der Hoek",
  journal: "Northern Archives Review 59 (2022)",
  first-page: 5,
  style: "harvard-cite-them-right",
  abstract: [The quarrel over Skarrow shows how three disciplines decide what a margin is evidence of.],
)

= Three schools

Few sources so small have been asked to bear so much. To the students of song, the Skarrow verses
are a recording @adeyemi2004 @castellan2009. To the historians of writing they are a habit
@brandvold2007 @dunmore2011 @grunewald2017. To the historians of scholarship they are a deed, with
a culprit @fairweather2015. Each school has its own founder, in #by(<lindqvist1962>),
#by(<halloran1966>) and #by(<ashdown1979>), and each seldom reads the founders of the others.

= The laboratory

It is tempting to say that #by(<eskildsen2013>) settled the matter. But a measurement divides a
source without interpreting the parts @singh2018. After the inks were told apart, every school
kept its thesis and gave up some of its verses. #by(<adeyemi2019>) is the frankest about this, and
her smaller claim is the stronger for it. The method itself had been available for years
@kowalczyk2005; what was lacking was a doubt.

= The edge of the page

A margin has no genre to tell us how it should be read @varga2014[p.~17]. We therefore bring the
genre with us, as #by(<thrale1868>) did with pen in hand, and as #by(<moreau2000>) has shown for
his whole generation. The lasting work may prove to be the dullest. Everyone in this debate depends
on #by(<marchbank1931>), who wrote down what she saw and where she saw it. That is still the first
rule for evidence of this kind @varga2014, and the laboratory has not replaced it @singh2018.
