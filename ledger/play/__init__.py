"""What can happen at the table: a folder for each game, and one for the party."""
