"""Everything that meets a person or a foreign file."""
