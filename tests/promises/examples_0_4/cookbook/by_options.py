"""House rules that need only an option. A variant gives such rules a name."""

from cardrules import casino, ruder7, rummy, variant

royal = variant(casino, "royal-casino", rules="royal")
no_builds = variant(casino, "no-builds", rules=casino.Rules(building="none"))
carrying_ties = variant(casino, "carrying-ties", rules=casino.Rules(ties_carry=True))
cancelling_sweeps = variant(casino, "cancelling-sweeps", rules=casino.Rules(sweeps_cancel=True))
partnerships = variant(casino, "partnerships", rules=casino.Rules(partners=True))

dear_aces = rummy.Rules().penalties.replace({"A": 11})
high_aces = variant(rummy, "high-aces", rules=rummy.Rules(aces="either", penalties=dear_aces))
one_meld = variant(rummy, "one-meld", rules=rummy.Rules(melds_per_turn=1))
block_rummy = variant(rummy, "block-rummy", rules=rummy.Rules(empty_stock="block"))
thirteen_cards = variant(rummy, "thirteen-cards", rules=rummy.Rules(hand_size=13))

throwing = variant(ruder7, "throwing", rules=ruder7.Rules(when_void="discard"))
five_cards = variant(ruder7, "five-cards", rules=ruder7.Rules(tricks_per_round=5))
