"""The prompt: the same commands, in fewer keystrokes."""
