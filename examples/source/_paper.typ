// The page that all the example papers share.

// A citation that is part of the sentence: "Lindqvist (1962) showed".
#let by(key) = cite(key, form: "prose")

#let paper(
  title: "", author: "", journal: "", first-page: 1, style: "", abstract: [],
  columns: 1, lang: "en", listed: true, body,
) = {
  set document(date: none)
  set page(
    paper: if columns == 1 { "iso-b5" } else { "a4" },
    columns: columns,
    numbering: "1",
    header: text(size: 8.5pt, journal),
  )
  counter(page).update(first-page)
  set text(size: 11pt, lang: lang)
  set par(justify: true, first-line-indent: 1.2em)
  set heading(numbering: "1")
  show heading: set text(size: 12pt)

  place(top + center, float: true, scope: "parent", {
    block(text(size: 17pt, weight: "bold", par(justify: false, title)))
    block(text(size: 12pt, author))
    let label = if lang == "de" [Zusammenfassung] else [Abstract]
    block(width: 85%, inset: (y: 1em), align(left, text(size: 10pt)[*#label.* #abstract]))
  })
  body

  // A paper that cites in notes prints no list.
  show bibliography: list => if listed { list }
  bibliography("works.bib", style: style, title: if lang == "de" [Literatur] else if style == "modern-language-association" [Works Cited] else [References])
}
