"""The notations that people bring from other programs."""

import random
import unicodedata
from itertools import repeat

import pytest
from helpers import GAMES, raises

from cardrules import Card, Cards, ParseError, Rank, Suit, casino, rummy500
from cardrules.core.cards import pile, piles
from cardrules.core.deck import DECK_52, packs

BRIDGE_HAND = "AS KS QS 6S TH 7H 5H 3H AD JD 7D QC 2C"


def spellings(card):
    rank, suit, index = card.rank.name.lower(), card.suit.name.lower(), card.label[:-1]
    number_or_name = index if index.isdigit() else rank
    return [
        str(card).replace("T", "0"),
        unicodedata.lookup(f"PLAYING CARD {card.name}"),
        f"{number_or_name}_of_{suit}",
        f"{number_or_name}_of_{suit}.png",
        f"{rank}-of-{suit}.SVG",
        f"{rank.title()}Of{suit.title()}",
        f"{suit[:-1]}_{number_or_name}",
        f"card{suit.title()}{index}.png",
        f"card_{suit}_{index.zfill(2) if index.isdigit() else index}",
        f"Playing_card_{suit[:-1]}_{index}.svg",
        f"{index}{card.suit}.jpg",
        f"{index} {card.suit.symbol}",
        f"{card.suit.symbol}\ufe0f {index}",
        f"{suit} {rank}",
        f"[{card.label}]",
    ]


def test_every_card_is_read_in_every_notation_alone_and_among_others():
    for card in DECK_52:
        assert {Card(text) for text in spellings(card)} == {card}
    cards = pile("TH AS 2S 7D KC")
    for texts in zip(*map(spellings, cards), strict=True):
        assert pile(" ".join(texts)) == pile(",".join(texts)) == pile(texts) == cards
        assert casino.parse_move(f"take {' '.join(texts[1:])} with {texts[0]}") == casino.Take(
            cards[0], cards[1:]
        )


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("AsKd", "AS KD"),
        ("As2h2d", "AS 2H 2D"),
        ("A♠10♦0h", "AS TD TH"),
        ("SAH2D10", "AS 2H TD"),
        ("AS2", "AS2"),
        ("AS2KD", "AS2 KD"),
        ("AS22HJK2", "AS2 2H JK2"),
        ("🂡🂺\ufe0f🃏🃏", "AS TH JK1 JK2"),
        ("[Ah Kd] [2c]", "AH KD 2C"),
        ("""["AH", 'KD']""", "AH KD"),
        ("AH;KD|2C/3C", "AH KD 2C 3C"),
        ("AKQ6.T753.AJ7.Q2", BRIDGE_HAND),
        ("akq6.10753.aj7.q2", BRIDGE_HAND),
        ("SAKQ6HT753DAJ7CQ2", BRIDGE_HAND),
        ("♠AKQ6 ♥T753 ♦AJ7 ♣Q2", BRIDGE_HAND),
        ("♠ A K Q 6\n♥ 10 7 5 3\n♦ A J 7\n♣ Q 2", BRIDGE_HAND),
        ("S:AKQ6 H:T753 D:AJ7 C:Q2", BRIDGE_HAND),
        (".A2.-.", "AH 2H"),
        ("SHA2DC", "AH 2H"),
        ("♠ — ♥A2 ♦- ♣3", "AH 2H 3C"),
        ("...", ""),
        ("SA 2H 3D 4C", "AS 2H 3D 4C"),
        ("♠A 10 of hearts 2♥", "AS TH 2H"),
        ("♠A JK2", "AS JK2"),
        ("Joker Joker", "JK1 JK2"),
        ("joker JK1 joker JK3", "JK2 JK1 JK4 JK3"),
        (["Joker", Card("JK1"), "joker"], "JK2 JK1 JK3"),
        ("red_joker.png black joker joker_3", "JK2 JK1 JK3"),
        ("RJ BJ", "JK2 JK1"),
        ("X2 X1 🃟", "JK2 JK1 JK3"),
    ],
)
def test_several_cards(text, cards):
    assert " ".join(map(str, pile(text))) == cards


def test_the_jokers_of_one_table_are_different_cards():
    assert piles(["joker 7H", ["Joker"], Cards("JK2")]) == [
        pile("JK1 7H"),
        pile("JK3"),
        pile("JK2"),
    ]
    assert rummy500.parse_move("meld 7h joker joker") == rummy500.MakeMeld("7H JK1 JK2")


@pytest.mark.parametrize(
    ("text", "reason", "message"),
    [
        ("AS2H2", "bad-card/ambiguous", "'AS2H2' may mean AS 2H2 or AS2 H2."),
        ("jack_of_clubs2.png", "bad-card/ambiguous", "may mean JC or JC2."),
        ("AKQ6.T753.AJ7", "bad-card/not-a-hand", "is not one PBN hand"),
        ("N:A.2.3.4 K.5.6.7", "bad-card/not-a-hand", "of one player"),
        ("AsAs", "card-twice", "AS is named twice."),
        ("AA.2.3.4", "card-twice", "AS is named twice."),
        (repeat("AS"), "card-twice", "AS is named twice."),
        ("joker " * 7, "card-twice/jokers", "There are only 6 jokers."),
        (["AsKd"], "bad-card/several", "'AsKd' is 2 cards, but one card is expected."),
        ("AS KD ...", "bad-card", "'...' is not a card."),
        ("4C 6\u0441", "bad-card/look-alike", "U+0441 CYRILLIC SMALL LETTER ES."),
        ("\u0391S", "bad-card/look-alike", "U+0391 GREEK CAPITAL LETTER ALPHA."),
        ("\ufeffAS", "bad-card/look-alike", "U+FEFF ZERO WIDTH NO-BREAK SPACE."),
        ("1OH", "bad-card/look-alike", "U+004F LATIN CAPITAL LETTER O."),
        ("🂬", "bad-card/look-alike", "PLAYING CARD KNIGHT OF SPADES."),
    ],
)
def test_a_refusal_names_the_cause(text, reason, message):
    error = raises(ParseError, reason.partition("/")[0], message, Cards, text)
    assert error.reason == reason


@pytest.mark.parametrize(
    "text", ["kings", "aces", "height", "cat", "hats", "AKs", "2H-5H", "H0", "1_of_hearts", "klør7"]
)
def test_no_card_is_guessed(text):
    assert raises(ParseError, "bad-card", "", Cards, text).reason == "bad-card"


def test_a_hand_is_not_taken_for_one_card():
    raises(ParseError, "bad-card", "'K...' is not a card.", Card, "K...")
    raises(ParseError, "bad-move", "'[]' doesn't fit", casino.parse_move, "take [] with 4C")


def test_a_look_alike_is_shown_wherever_it_is():
    raises(ParseError, "bad-card", "CYRILLIC CAPITAL LETTER ES", Suit, "\u0421")
    raises(ParseError, "bad-card", "CYRILLIC SMALL LETTER ES", casino.parse_move, "trail 6\u0441")
    raises(ParseError, "bad-move", "CYRILLIC SMALL LETTER A", casino.parse_move, "tr\u0430il 6c")


PIECES = [
    *"A23456789TJQK01CDHScdhs♠♥♢._-:,+[]/ \n\0\ud800\ufe0f\u0441ß²٣🂡🂬🂠🃏{}",
    *["10", " of ", "joker", "JK", "hearts", "queen", "red", "card", ".png", "...", " ", " "],
]


def outcome(reader, text):
    try:
        return reader(text)
    except ParseError as error:
        return error


def test_any_text_is_cards_or_a_parse_error():
    rng, read = random.Random(0), 0
    for _ in range(3000):
        text = "".join(rng.choices(PIECES, k=rng.randrange(7)))
        for reader in (Card, Cards, Suit, Rank):
            value = outcome(reader, text)
            if isinstance(value, ParseError):
                assert str(value).isprintable()
            else:
                assert reader(str(value)) == value
                read += bool(value)
    assert read > 100


def test_any_text_is_a_move_or_a_parse_error():
    rng, read = random.Random(0), 0
    forms = ["trail {}", "take {} with {}", "meld {} from {}", "layoff {} on {}", "bid {}", "{}{}"]
    for _ in range(3000):
        fields = ["".join(rng.choices(PIECES, k=rng.randrange(4))) for _ in range(2)]
        text = rng.choice(forms).format(*fields)
        for game in GAMES:
            move = outcome(game.parse_move, text)
            if not isinstance(move, ParseError):
                assert game.parse_move(str(move)) == move
                read += 1
    assert read > 20


def test_cards_that_run_together_are_never_misread():
    rng, deck = random.Random(0), list(packs(2, jokers=6))
    for _ in range(1000):
        cards = tuple(rng.sample(deck, rng.randrange(1, 8)))
        read = outcome(pile, "".join(map(str, cards)))
        if read != cards:
            assert read.reason == "bad-card/ambiguous"
            assert not Cards(cards).of_rank("2") <= DECK_52
