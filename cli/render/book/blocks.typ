// One function for each kind of `Block` in parts.py.

#import "style.typ": *

// Anything longer might not fit on one page, so it may break.
#let longest-unbroken = 700
#let length(it) = {
  (it.lead + it.text + it.narration + it.small).len() + it.inner.map(length).sum(default: 0)
}
#let is-long(it) = length(it) > longest-unbroken
#let together(it, ..style, body) = block(
  width: 100%, breakable: is-long(it), sticky: it.sticky and not is-long(it), ..style, body,
)

#let sentence(it) = {
  if it.lead != "" { name(it.lead) + h(0.45em) }
  it.text
  if it.narration != "" [ #emph(it.narration)]
  footnotes(it.footnotes)
  if it.small != "" {
    h(0.6em, weak: true) + sym.zws
    if it.small.len() < 60 { box(small(it.small)) } else { small(it.small) }
  }
}

#let action(it) = together(it, par(sentence(it)))

#let aside(it) = text(fill: soft, action(it))

#let undone(it) = together(it, text(fill: soft, par(sentence((..it, text: strike(it.text))))))

#let note(it) = together(it, inset: (x: 1.6em), above: 1.4em, below: 1.4em, {
  let words = {
    if it.lead != "" { capitals(it.lead + ":") + h(0.45em) }
    emph(it.text) + footnotes(it.footnotes)
    if it.small != "" { linebreak() + small(it.small) }
  }
  if it.text.len() > 200 { par(hanging-indent: 0pt, words) } else { balanced(words) }
})

#let rebirth(it) = together(it, inset: (x: 1em), above: 1.4em, below: 1.4em, balanced(sentence(it)))

#let death(it) = {
  let rule = line(length: 100%, stroke: hairline + blood)
  let size = if it.text.len() > 200 { 1em } else { 1.35em }
  // One that has no rebirth yet stays with whatever comes next.
  together((..it, sticky: it.sticky or it.inner == ()), above: 1.6em, below: 1.6em, centred({
    block(sticky: true, below: 0.9em, rule)
    block(sticky: true, below: 0.9em, capitals(fill: blood)[† #it.lead])
    block(sticky: not is-long(it), below: 0.9em, inset: (x: 1em), {
      let words = text(size: size, style: "italic", it.text) + footnotes(it.footnotes)
      if it.text.len() > 200 { words } else { balanced(words) }
    })
    block(sticky: true, below: 0.9em, small(it.small))
    block(sticky: it.inner != (), rule)
    for reborn in it.inner { block(above: 1em, inset: (x: 1em), balanced(sentence(reborn))) }
  }))
}

#let divider(it) = block(sticky: true, width: 100%, above: 1.5em, below: 1em, centred(
  capitals(it.text, fill: soft, size: 9.5pt),
))

#let member(it) = together(it, above: 1.3em, {
  set par(hanging-indent: 0pt)
  let words = {
    name(it.lead) + h(0.45em) + text(fill: soft, it.text)
    if it.narration != "" { linebreak() + emph(it.narration) }
  }
  if it.image == none { par(words) } else {
    grid(columns: (auto, 1fr), gutter: 1.2em, align: horizon, portrait(it.image, 22mm), words)
  }
})

#let fallen(it) = together(it, above: 1.3em, centred({
  name(it.lead) + h(0.6em) + small(it.small) + linebreak() + emph(it.text)
}))

#let fallen-in-brief(it) = together(it, spacing: 0.65em, text(size: 9.5pt, par({
  sentence((..it, text: emph(it.text)))
})))

#let sheet(it) = together(it, above: 1.6em, below: 1.6em, {
  block(sticky: it.inner != (), below: 0.6em, par({
    name(it.lead) + h(0.45em) + text(fill: soft, it.text)
  }))
  set par(hanging-indent: 0pt)
  table(
    columns: (1fr, auto),
    align: (left, right),
    inset: (x: 0pt, y: 0.5em),
    stroke: (x: none, y: hairline + luma(150)),
    ..it.inner.map(held => (
      emph(held.text) + if held.narration != "" { linebreak() + small(held.narration) },
      pad(left: 1em, held.small),
    )).flatten(),
  )
})

#let picture(it) = block(width: 100%, above: 2em, below: 1.5em, breakable: false, layout(room => {
  let drawn = image(it.image, width: room.width)
  let tallest = room.height * 0.8
  if it.lead != "" { block(below: 0.6em, width: 100%, centred(capitals(it.lead, fill: soft, size: 9.5pt))) }
  align(center, if measure(drawn).height > tallest { image(it.image, height: tallest) } else { drawn })
}))

#let frontispiece(it) = block(width: 100%, below: 1.5em, centred(portrait(it.image, 40mm)))

#let kinds = (
  action: action, turn: action, aside: aside, undone: undone, note: note,
  death: death, rebirth: rebirth, divider: divider,
  member: member, fallen: fallen, fallen-in-brief: fallen-in-brief, sheet: sheet,
  picture: picture, frontispiece: frontispiece,
)

// `kept` is how many of the last stay with whatever follows them.
#let blocks(all, kept: 0) = for (index, it) in all.enumerate() {
  kinds.at(it.kind)((..it, sticky: index >= all.len() - kept))
}

// The end of a part, which leaves no line or two on a page of their own.
#let last-blocks(all) = if all != () {
  let weight = 0
  let kept = -1
  for it in all.rev() {
    kept += 1
    weight += if it.kind in ("death", "sheet") { 3 } else if it.image != none or is-long(it) { 4 } else { 1 }
    if weight >= 4 { break }
  }
  blocks(all.slice(0, -1), kept: kept)
  blocks(all.slice(-1))
}
