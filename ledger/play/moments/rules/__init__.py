"""What Defining Moments allows, and what each of its events does to a sheet."""
