"""Short lines: the language that the prompt and journals share, beside the shell's grammar."""
