"""Each kind of row, with its columns, the command that it gives and the event that it shows."""
