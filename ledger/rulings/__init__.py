"""Decisions about earlier play: dispute, uphold, undo, redo, correct, move and narrate."""
