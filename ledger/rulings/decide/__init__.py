"""From a ruling that someone asks for to the events that store it."""
