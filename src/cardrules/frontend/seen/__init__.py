"""What one seat sees: the table, and the events of a move."""
