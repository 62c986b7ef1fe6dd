// Compiles only if some font has every character of the specimen.
#import "style.typ": faces
#set text(font: faces)
#read("specimen.txt")
