// What stands before and after the story. A book gives these their own pages, and a leaflet none.

#import "style.typ": *

#let epigraph(book) = if book.epigraph != "" {
  pad(x: 8mm, centred({
    block(sticky: true, capitals("Why death fails", fill: soft))
    if book.epigraph.len() > 400 { emph(book.epigraph) } else {
      balanced(text(size: 1.25em, emph(book.epigraph)))
    }
  }))
}

#let dice-key(book) = if book.key != () {
  block(width: 100%, above: 2.4em, breakable: false, {
    set par(hanging-indent: 0pt, leading: 0.55em, spacing: 0.8em)
    set text(size: 8.5pt, fill: soft)
    block(width: 100%, centred(capitals(book.key_heading, size: 9.5pt)))
    for words in book.key { par(words) }
  })
}

#let colophon(book) = block(width: 100%, breakable: false, centred({
  set text(size: 9.5pt)
  if book.view != "" { block(below: 6mm, strong(book.view)) }
  if book.receipt != none {
    block(capitals("Receipt", fill: blood))
    block(text(font: "DejaVu Sans Mono", size: 7.5pt, book.receipt.replace(sym.zws, "")))
    balanced(emph(book.about_the_receipt))
  }
}))
