"""What Rummy and 500 have in common: their base classes, and the rules that they share."""
