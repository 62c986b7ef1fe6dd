"""The commands. Each is thin: parse, call, render. Their docstrings are the help."""
