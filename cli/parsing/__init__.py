"""Foreign text and files: dice, dates, journals and spreadsheets."""
