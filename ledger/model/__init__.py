"""The values that everything else is made of. They know no game's rules."""
