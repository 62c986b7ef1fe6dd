"""Defining Moments: rolls, deaths and rebirths."""
