"""JSON data for every value, and its schema."""
