"""What a ruling does, and what it leaves to settle."""
