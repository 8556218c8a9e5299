"""A set of cards as an ``int``, in which bit n stands for the nth card in deck order.

A pack is four rows of thirteen bits, one row for each suit. After two packs come six jokers.
"""

ONE_SUIT = (1 << 13) - 1
FIRST_PACK = (1 << 52) - 1
SECOND_PACK = FIRST_PACK << 52
FIRST_JOKER = 1 << 104
ALL_JOKERS = 0b111111 * FIRST_JOKER
ROWS = (0, 13, 26, 39)
"""Where each suit of the first pack starts."""
ACES = sum(1 << row for row in range(0, 104, 13))


def in_every_suit(clubs: int) -> int:
    """The given clubs of the first pack, and the same ranks in each suit of both packs."""
    return clubs * ACES


def natural_faces(bits: int) -> int:
    """The faces of the cards that aren't jokers."""
    return (bits | bits >> 52) & FIRST_PACK


def with_like_cards(bits: int) -> int:
    """Every card that has the same face as one of these."""
    faces = natural_faces(bits)
    return faces | faces << 52 | (ALL_JOKERS if bits >= FIRST_JOKER else 0)


def single_bits(bits: int) -> list[int]:
    """Each of the cards alone, in deck order."""
    found = []
    while bits:
        found.append(lowest := bits & -bits)
        bits ^= lowest
    return found
