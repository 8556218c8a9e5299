"""The rules that Rummy and 500 have in common."""
