"""Sealed dice: the GM's machine commits to a secret, and a player adds a word."""
