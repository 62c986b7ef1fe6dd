"""The shell. Each command parses, calls and renders, and its docstring is its help."""
