#import "_paper.typ": *
#show: paper.with(
  title: "Hauling Songs in the Skarrow Toll Books",
  author: "Folake Adeyemi",
  journal: "Journal of Maritime Song 12 (2004)",
  first-page: 1,
  style: "chicago-author-date",
  abstract: [The verses in the margins of the Skarrow toll books are work songs, taken down by clerks who heard them through the window.],
)

= The verses

Between 1611 and 1640 the clerks of the toll house at Skarrow entered every cargo that crossed the
quay. Beside the entries stand ninety-four short verses. They were first printed by
#by(<thrale1868>), who called them the voice of the harbour, and were then forgotten until the
books were calendared @marchbank1931[p.~12]. The calendar lists them as scribbles. I shall argue
that the older view was the right one, though it was held for poor reasons.

A work song is a tool before it is a poem. #by(<lindqvist1962>) showed that the length of a line
follows the length of a pull, and that the crew answers on the beat on which it must heave. His
later studies found the same division of labour between leader and crew at the capstan
@lindqvist1975a @lindqvist1975b. Towing gangs on the Loire sang in the same way @sarrazin1978.

= Call and answer

Sixty-one of the verses alternate a changing line with a fixed one. The fixed line has no sense to
speak of, which is just what we expect of a refrain that serves to time an effort
@lindqvist1975b[p.~64]. The changing lines are built from a small stock of phrases, as are those of
the net menders recorded by #by(<whitlock1988>). Songs of this kind have no first version and no
author @okonjo1983[p.~40], and so it is no objection that the same verse appears in three forms.

Why should a clerk write them down? #by(<okonjo1991>) observe that the first records of an oral
form are nearly always made by bystanders with a pen in hand for another purpose. The toll house
stood eleven paces from the crane @marchbank1931[p.~3]. The spelling, too, is that of a man who
writes what he hears: it keeps vowels that belong to the dock and not to the school @quarrie2001.

= An objection

It has been said that whatever stands in a margin is a trial of the pen @halloran1966. But a man
who tries his pen writes a word or two, and these verses run to twelve lines. They cluster on the
days when heavy cargo was landed, and heavy cargo is what calls for a song @lindqvist1962[p.~118].
We should hear them as #by(<okonjo1983>) taught us to hear such things: as the trace of many voices.
