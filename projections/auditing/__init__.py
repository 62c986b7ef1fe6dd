"""What someone who doubts the record would ask."""
