#import "_paper.typ": *
#show: paper.with(
  title: "Two Inks in the Margins of the Skarrow Toll Books",
  author: "Maja Eskildsen, Darius Rahimi and June Tolliver",
  journal: "Ink and Parchment 8 (2013)",
  first-page: 14,
  style: "ieee",
  columns: 2,
  abstract: [Thirty-eight of the ninety-four verses are written in an ink that was not made before the nineteenth century.],
)

= Introduction

The marginal verses of Skarrow have been read as work songs @adeyemi2004 @castellan2009 and as
school exercises @brandvold2007 @dunmore2011. Both readings assume that the verses are as old as
the entries beside them. That assumption has never been tested.

= Materials and methods

Gall ink takes its trace metals from the vitriol used to make it @kowalczyk1995. Vitriol from
industrial works is poor in zinc, and this marks inks made after about 1820 @kowalczyk2005. We
measured each verse and the nearest entry with a portable fluorescence instrument, following the
protocol for small archives @yilmaz2010. Where a verse crosses a ruled line or a stain, the order
of the layers was read under the microscope @tolliver2008. Folios are numbered as in the calendar
@marchbank1931.

= Results

All entries and fifty-six verses are in inks rich in zinc. The other thirty-eight verses share one
ink with almost none, well below the published threshold @kowalczyk2005. Nine of these lie on top
of the stain left by the flood of 1791, by the usual criteria @tolliver2008. Repeated measurements
agreed within the error expected of the instrument @yilmaz2010.

= Discussion

All thirty-eight late verses appear in the first edition @thrale1868. None is among the nineteen
found in the school copybook @dunmore2011. Additions of this kind are often the work of a first
editor @ashdown1979, but chemistry cannot name a writer @kowalczyk1995. The metrical result
@castellan2009 should be computed again without them.
