"""What happened in a campaign, and what may happen next."""
