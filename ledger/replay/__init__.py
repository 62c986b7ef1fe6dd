"""From stored events to the table that they leave. It needs no dice, clock or file."""
