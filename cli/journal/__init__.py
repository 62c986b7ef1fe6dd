"""Journals: text files of commands, in the shell's grammar."""
