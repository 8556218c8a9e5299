"""Choosing a move: the legal ones, what can be clicked next, and why something can't."""
