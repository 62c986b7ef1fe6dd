// One picture on a page of its own size, for a PNG.
#set page(width: auto, height: auto, margin: 0pt)
#image("picture.svg")
