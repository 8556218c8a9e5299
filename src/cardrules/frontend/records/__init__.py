"""The history of a match, and saving it."""
