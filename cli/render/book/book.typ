// Lays out a `Book` of parts.py. A string from JSON is text to Typst, and never markup.

#import "style.typ": *
#import "blocks.typ": blocks, last-blocks
#import "matter.typ": colophon, dice-key, epigraph

#let book = json("book.json")

#set document(title: book.title)
#set page(paper: "a5", margin: (inside: 21mm, outside: 16mm, top: 22mm, bottom: 23mm))
#set text(font: faces, size: 10.5pt, lang: "en")
#set par(linebreaks: "optimized", leading: 0.62em, spacing: 0.95em, hanging-indent: 1.2em)
#set footnote.entry(separator: line(length: 25%, stroke: hairline), indent: 0pt, clearance: 1.4em)
#show footnote.entry: set text(size: 8.5pt)
#show footnote.entry: set par(hanging-indent: 0.6em)
#show heading: it => it.body
#show any-emoji: set text(font: emoji-faces + faces)

#let clipped(words, most) = {
  let letters = words.clusters()
  if letters.len() > most { letters.slice(0, most - 1).join().trim() + "\u{2069}…" } else { words }
}

#let cover = page(margin: 12mm, block(
  width: 100%, height: 100%, inset: 1.2mm, stroke: 1pt,
  block(width: 100%, height: 100%, inset: (x: 11mm, y: 12mm), stroke: hairline, centred({
    let letters = book.title.clusters().len()
    let size = if letters > 90 { 13pt } else if letters > 36 { 20pt } else { 30pt }
    v(2fr)
    if book.portrait == none { image("moth", width: 42mm) } else { portrait(book.portrait, 42mm) }
    v(8mm)
    block(capitals(clipped(book.label, 120), size: 12pt))
    block(above: 6mm, text(size: size, book.title))
    block(above: 7mm, below: 7mm, line(length: 18mm, stroke: 0.6pt + blood))
    block(emph(clipped(book.subtitle, 160)))
    v(3fr)
    capitals(book.dates, size: 10pt, fill: soft)
  })),
))

#let head(words) = centred(capitals(clipped(words, 52), size: 9pt, fill: soft))

// A right-hand page names its part, unless that opens there. Any other names the book.
#let running-head(part, opening) = context {
  let names-part = calc.odd(here().page()) and here().page() != locate(opening).page()
  head(if names-part { part.title } else { book.title })
}

#let page-number = context {
  align(if calc.even(here().page()) { left } else { right }, text(size: 9.5pt, str(here().page())))
}

// The heading gives the PDF its bookmark, and the contents their page number.
#let title(part, anchor, level, size) = centred({
  if part.label != "" { block(below: 0.9em, capitals(part.label, fill: blood)) }
  block(below: 0.9em, {
    show heading: set text(size: if part.title.len() > 90 { 12pt } else { size }, weight: "regular")
    [#heading(level: level, part.title)#anchor]
  })
  if part.subtitle != "" { block(text(size: 10pt, fill: soft, emph(part.subtitle))) }
  if part.remark != "" { block(above: 0.8em, small(part.remark) + footnotes(part.footnotes)) }
})

#let anchor(..place) = label(place.pos().map(str).join("."))

#let opening(part, anchor, body) = page(header: running-head(part, anchor), footer: page-number, {
  v(8mm)
  block(width: 100%, below: 2.4em, sticky: true, title(part, anchor, 1, 20pt))
  body
  [#metadata(none)<part-end>]
})

// More lives than this would bury the rest of the contents. They still have bookmarks.
#let most-listed = 24

#let contents-line(part, anchor, level) = block(
  inset: (left: (level - 1) * 1.2em),
  above: if part.sections != () { 1.2em } else { 0.7em },
  below: 0.7em,
  sticky: part.sections.len() in range(1, most-listed + 1),
  link(anchor, par({
    clipped(if part.listed_as != "" { part.listed_as } else { part.title }, 90)
    box(width: 1fr, inset: (x: 0.4em), text(fill: soft, repeat(gap: 0.35em, justify: false)[.]))
    sym.wj
    context box(width: 1.6em, align(right, str(locate(anchor).page())))
  })),
)

#let contents = opening(
  (title: "Contents", label: "", subtitle: "", remark: ""),
  <contents>,
  for (index, part) in book.parts.enumerate() {
    contents-line(part, anchor(index), 1)
    let listed = if part.sections.len() > most-listed { () } else { part.sections }
    for (inner, section) in listed.enumerate() {
      contents-line(section, anchor(index, inner), 2)
    }
  },
)

#let back-cover = page(margin: 16mm, centred({
  v(1fr)
  block(below: 8mm, image("moth", width: 22mm))
  colophon(book)
  v(1fr)
}))

// A folded sheet makes four pages, so blank ones fill up the last.
#let endpapers = context {
  let last = query(<part-end>).last().location().page()
  for _ in range(calc.rem-euclid(3 - last, 4)) { page[] }
}

#let runs-on(index) = index < book.parts.len() and book.parts.at(index).runs_on

// What runs on after a part takes that part's last lines with it, sooner than have a page to itself.
#let ending(all, index) = {
  if book.is_a_leaflet { blocks(all) } else if runs-on(index + 1) { blocks(all, kept: 2) } else { last-blocks(all) }
}

#let sections(all, index) = for (inner, section) in all.enumerate() {
  let heading = title(section, anchor(index, inner), 2, 16pt)
  block(width: 100%, above: 3em, below: 1.4em, sticky: true, breakable: false, heading)
  let left = all.len() - 1 - inner
  if left == 0 {
    ending(section.blocks, index)
  } else {
    // A last life that has only just begun stays with the death before it.
    blocks(section.blocks, kept: if left == 1 and all.last().blocks.len() < 3 { 1 } else { 0 })
  }
}

#let within-a-page(part, index, kept: 0) = {
  let heading = title(part, anchor(index), 1, 16pt)
  block(width: 100%, above: 3.5em, below: 1.4em, sticky: true, breakable: false, heading)
  blocks(part.blocks, kept: kept) + sections(part.sections, index)
}

// The parts from `index` on that begin no page of their own.
#let running-on(index) = if runs-on(index) {
  within-a-page(book.parts.at(index), index) + running-on(index + 1)
}

#let leaflet() = page(header: head(book.title), footer: page-number, {
  epigraph(book)
  for (index, part) in book.parts.enumerate() {
    // The last sheet stays with the receipt, which would be lost on a page of its own.
    within-a-page(part, index, kept: int(index == book.parts.len() - 1))
  }
  block(width: 100%, above: 2.4em, breakable: false, dice-key(book) + v(1.2em) + colophon(book))
})

#let bound() = {
  page(v(2fr) + epigraph(book) + v(3fr) + dice-key(book))
  contents
  for (index, part) in book.parts.enumerate() {
    if part.runs_on { continue }
    let own = if part.sections == () { ending(part.blocks, index) } else { last-blocks(part.blocks) }
    opening(part, anchor(index), own + sections(part.sections, index) + running-on(index + 1))
  }
  endpapers
  back-cover
}

#cover
#if book.is_a_leaflet { leaflet() } else { bound() }
