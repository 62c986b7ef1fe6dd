"""Events and their facts in words, for every view that tells them."""
