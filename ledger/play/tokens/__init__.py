"""D6 Tokens: challenges, opportunities and the purse."""
