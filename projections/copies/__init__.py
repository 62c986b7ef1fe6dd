"""How two copies of a campaign stand, and what a merge brings."""
