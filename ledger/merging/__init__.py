"""Two copies of one campaign: how they stand, merging one into the other, and auditing that."""
