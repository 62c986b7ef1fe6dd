"""The roll log as a spreadsheet: files to rows, rows to play, and back."""
