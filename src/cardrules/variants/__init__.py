"""House rules: a new game made from another."""
