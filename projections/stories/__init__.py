"""The story that stands, told to be kept or shared."""
