"""Journals: text files of commands, as they are typed at the prompt or in a shell."""
