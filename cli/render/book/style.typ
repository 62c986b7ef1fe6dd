// What all pages share. Each colour is dark enough to read when it is printed in grey.

#let soft = luma(80)
#let blood = rgb("#7a1c15")
#let hairline = 0.4pt

// The first comes with Typst. A script that none of these has falls back on any installed font.
#let faces = (
  "Libertinus Serif",
  "Noto Naskh Arabic", "Amiri", "Geeza Pro",
  "Noto Serif CJK JP", "Hiragino Mincho ProN", "Yu Mincho",
  "Noto Serif", "Times New Roman", "DejaVu Sans",
)

// Those faces have some emoji too, such as the heart, but only in black.
#let emoji-faces = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji")
#let any-emoji = regex("(?:\\p{Emoji}\u{FE0F}\u{20E3}?\u{200D}?|\\p{Emoji_Presentation}\u{200D}?)+")

#let capitals(body, ..style) = text(tracking: 0.04em, ..style, smallcaps(body))
#let name(body) = capitals(body, weight: "semibold")
#let small(body) = text(size: 8.5pt, fill: soft, body)

#let footnotes(notes) = notes.map(footnote).join(super(","))

#let centred(body) = {
  set align(center)
  set par(linebreaks: "optimized", hanging-indent: 0pt)
  body
}

// Centred, in lines of about one length, so that the last is not a single word.
#let balanced(body) = centred(layout(room => {
  let natural = measure(body).width
  let lines = calc.max(1, calc.ceil(natural / room.width))
  block(width: calc.min(room.width, natural / lines + 4em.to-absolute()), body)
}))

#let portrait(file, width) = box(
  stroke: hairline + soft,
  image(file, width: width, height: width * 1.25, fit: "cover"),
)
