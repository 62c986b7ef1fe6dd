"""From arguments and flags to a command. Journals and the prompt share this grammar."""
