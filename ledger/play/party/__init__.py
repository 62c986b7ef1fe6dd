"""What both games share: the campaign, its sessions, notes and house rules, and joining."""
