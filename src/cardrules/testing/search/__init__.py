"""Finding positions to test: the matches to start, the ways to play them, and shorter cases."""
