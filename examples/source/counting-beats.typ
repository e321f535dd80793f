#import "_paper.typ": *
#show: paper.with(
  title: "Counting Beats on the Quay",
  author: "Mireille Castellan and Tunde Oyelaran",
  journal: "Journal of Maritime Song 17 (2009)",
  first-page: 88,
  style: "elsevier-harvard",
  columns: 2,
  abstract: [We measure the metre of the Skarrow verses against the cargo entered beside them. Heavier loads go with shorter lines.],
)

= Two predictions

If the verses are work songs @adeyemi2004, their metre should vary with the work. If they are
school rhymes @brandvold2007, it should not. The first prediction goes back to
#by(<lindqvist1962>), and was made exact by #by(<tamura1996>), who found that singers drop
unstressed syllables as the load grows. Trials with a replica crane gave a pull of two seconds for
timber and of three for wool @ibarra1999.

= Method

We scanned all ninety-four verses from the books themselves, since the printed text is smoothed
@thrale1868. Cargoes were taken from #by(<marchbank1931>). Stress was assigned by the rules of the
dock dialect @quarrie2001[p.~55], and refrains were set apart as #by(<lindqvist1975a>) proposes.

= Results

Lines beside stone and timber have three beats on average. Lines beside wool and cloth have five.
The difference is as large as that measured on the crane @ibarra1999[p.~110], and larger than that
among living singers @tamura1996 @whitlock1988. It holds for each of the four hands.

= Discussion

#by(<brandvold2007>) explains well why busy days have more verses. He cannot explain why a clerk
should recall a shorter school rhyme when the cargo is granite. The copybooks described by
#by(<prewitt1984>) keep to four beats throughout. We conclude, with #by(<adeyemi2004>), that the
clerks wrote what they heard, as bystanders elsewhere have done @okonjo1991 @sarrazin1978.
