"""Everybody bids at once, without knowing the other bids."""

from cardrules import ruder7, variant

sealed_bids = variant(ruder7, "sealed-bids", sealed_phases=["bid"])
