"""From commands to events, in memory. Only `Campaign` stores them."""
