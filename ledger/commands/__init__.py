"""Commands are frozen values: `play` and `rulings` hold them, and `decide` makes events of them."""
