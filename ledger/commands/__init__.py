"""Deciding: from what a person asked for, by name, to events that hold resolved facts.

Play commands take a `Turn` and record into it. Rulings take a `History` and return events.
"""
