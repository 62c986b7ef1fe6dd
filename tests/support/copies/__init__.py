"""A seeded simulation of copies that play, rule, decay and merge."""
