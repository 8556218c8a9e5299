"""The arithmetic behind the public modules for cards, sums and melds."""
