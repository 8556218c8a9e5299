"""A measure for the study of Casino's five of spades: what is it worth to be dealt the card?"""

from cardrules.frontend import Record


def holders_lead(record: Record) -> int:
    """How far ahead the holder of the five ends a round for two. If neither got it, 0."""
    scores = record.state.scores
    for moves in range(len(record.moves)):
        for seat, hand in enumerate(record.state_at(moves).hands):
            if "5S" in hand:
                return int(scores[seat] - scores[1 - seat])
    return 0
