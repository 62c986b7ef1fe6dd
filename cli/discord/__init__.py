"""Play in Discord. Only `bot` and the slash commands know discord.py, and none holds a rule."""
