"""House rules of Rummy that are options of 500, the Rummy in which melds score."""

from cardrules import rummy500, variant

# Jokers are wild: 7H, a joker and 9H are a run. Here there are two, and they stay where laid.
wild_jokers = variant(rummy500, "wild-jokers", rules=rummy500.Rules(jokers=2, joker_swap=False))

# Two packs, however few play. They are enough for eight.
two_packs = variant(rummy500, "two-packs", rules=rummy500.Rules(packs=2, jokers=0))

# The pile can be taken, and melds count plus. Here a pile with no new meld costs 100.
costly_pile = variant(rummy500, "costly-pile", rules=rummy500.Rules(pile_penalty=100))
