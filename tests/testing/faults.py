"""Games with a fault planted in each, and the law that should find it."""

import itertools
import random
from typing import Literal, get_args

import attrs
from attrs import evolve, frozen
from helpers import wrapped
from testing.own_games import auction, golf, lax_showing, sealed_bids

from cardrules import Cards, IllegalMove, Item, Suit, casino, ruder7, rummy, rummy500, variant
from cardrules.core.cards import gather
from cardrules.core.deck import shuffled
from cardrules.core.description import describe
from cardrules.core.moves import BaseMove, Notation
from cardrules.core.zones import Announcement

FAULTS = {}


def plant(law, game, function):
    """Replace one of a game's functions. The fault gets the true one as its first argument."""

    def planted(fault):
        true = getattr(game, function)
        faulty = wrapped(game, **{function: lambda *args, **kw: fault(true, *args, **kw)})
        FAULTS[fault.__name__] = faulty, law
        return faulty

    return planted


@plant("cards-are-conserved", casino, "apply")
def a_sweep_loses_the_top_of_the_stock(apply, state, move):
    after = apply(state, move)
    swept = after.round == state.round and after.sweeps != state.sweeps
    return evolve(after, stock=after.stock[1:]) if swept else after


@plant("cards-are-conserved", rummy, "apply")
def a_called_card_stays_on_the_pile(apply, state, move):
    after = apply(state, move)
    return evolve(after, discards=state.discards) if str(move).startswith("rummy") else after


@plant("cards-are-conserved", rummy, "apply")
def a_shuffle_drops_a_card(apply, state, move):
    after = apply(state, move)
    shuffled = state.rules.empty_stock == "shuffle" and after.round == state.round
    return evolve(after, stock=after.stock[1:]) if shuffled and not state.stock else after


@plant("never-stuck", rummy, "legal_moves")
def a_forced_call_has_no_moves(legal_moves, state):
    forced = state.phase == "call" and state.rules.rummy_call == "forced"
    return () if forced else legal_moves(state)


@plant("over-means-over", ruder7, "legal_moves")
def a_finished_match_offers_a_deal(legal_moves, state):
    return legal_moves(state) or (ruder7.Deal(),)


@plant("rounds-end", rummy, "apply")
def a_discard_is_never_made(apply, state, move):
    after = apply(state, move)
    return state if str(move).startswith("discard") else after


@plant("states-are-valid", ruder7, "apply")
def the_dealer_leads_every_trick(apply, state, move):
    after = apply(state, move)
    return evolve(after, to_move=after.dealer) if after.in_round and not after.trick else after


@plant("moves-are-listed-once", casino, "legal_moves")
def compound_builds_are_listed_twice(legal_moves, state):
    moves = legal_moves(state)[:300]
    again = [m for m in moves if type(m) is casino.MakeBuild and state.rules.building == "compound"]
    return (*moves, *again)


@plant("listed-moves-apply", ruder7, "legal_moves")
def a_bid_of_four_is_listed(legal_moves, state):
    return legal_moves(state) + (ruder7.Bid(4),) * (state.phase == "bid" and state.players == 10)


@plant("listed-moves-apply", rummy, "apply")
def the_last_pass_crashes(apply, state, move):
    if str(move) == "pass" and state.phase == "call" and state.players > 4:
        raise IndexError("no such seat")
    return apply(state, move)


@plant("other-moves-are-refused", rummy, "legal_moves")
def melds_of_four_are_not_listed(legal_moves, state):
    return tuple(move for move in legal_moves(state) if len(move.cards) != 4)


@plant("other-moves-are-refused", casino, "legal_moves")
def table_builds_are_not_listed(legal_moves, state):
    return tuple(m for m in legal_moves(state)[:5000] if type(m) is not casino.TableBuild)


@plant("other-moves-are-refused", ruder7, "apply")
def a_bid_of_four_is_accepted(apply, state, move):
    return apply(state, "bid 3" if str(move) == "bid 4" else move)


@plant("other-moves-are-refused", casino, "apply")
def the_duty_to_take_is_not_enforced(apply, state, move):
    builds = tuple(evolve(build, fresh=False) for build in state.builds)
    return apply(evolve(state, builds=builds) if str(move).startswith("trail") else state, move)


@plant("other-moves-are-refused", rummy, "apply")
def a_missing_meld_is_an_index_error(apply, state, move):
    if type(move) is rummy.CallRummy and state.phase == "call":
        state.melds[move.meld]
    return apply(state, move)


@plant("functions-are-pure", casino, "legal_moves")
def the_order_of_moves_changes(legal_moves, state, calls=itertools.count()):  # noqa: B008
    return legal_moves(state)[:300][:: (-1) ** next(calls)]


@plant("functions-are-pure", ruder7, "sample")
def sampling_uses_the_global_generator(sample, view, seed):
    random.random()
    return sample(view, seed)


@plant("text-round-trips", rummy, "parse_move")
def every_lay_off_is_read_as_on_meld_0(parse_move, text):
    move = parse_move(text)
    return evolve(move, meld=0) if type(move) is rummy.LayOff else move


@plant("values-hash-and-pickle", casino, "view")
def a_view_has_a_list(view, state, seat):
    return evolve(view(state, seat), builds=list(state.builds) or ())


@plant("views-are-own", ruder7, "view")
def everybody_gets_the_movers_view(view, state, seat):
    return view(state, state.to_move)


@plant("views-hide-secrets", rummy, "view")
def hands_show_during_a_call(view, state, seat):
    seen = view(state, seat)
    return evolve(seen, known_hands=state.hands) if state.phase == "call" else seen


@frozen
class TellingView(casino.View):
    tell: object


def telling(seen, tell):
    return TellingView(**attrs.asdict(seen, recurse=False), tell=tell)


@plant("views-hide-secrets", casino, "view")
def a_view_holds_the_seed(view, state, seat):
    return telling(view(state, seat), state.seed)


@plant("views-hide-secrets", casino, "view")
def a_view_counts_the_aces_in_the_stock(view, state, seat):
    return telling(view(state, seat), len(Cards(state.stock).of_rank("A")))


@plant("views-hide-secrets", ruder7, "zones")
def a_label_names_a_hidden_card(zones, state):
    return [evolve(z, label=str(z.cards[:1])) if state.phase == "over" else z for z in zones(state)]


@plant("announcements-hide-secrets", rummy, "announcements")
def a_call_announces_the_callers_hand(announcements, before, move, after):
    hand = str(before.hands[before.to_move])
    return [evolve(said, text=hand) for said in announcements(before, move, after)]


@plant("announcements-hide-secrets", casino, "announcements")
def a_sweep_announces_the_seed(announcements, before, move, after):
    return [evolve(said, text=after.seed) for said in announcements(before, move, after)]


@plant("samples-fit-the-view", ruder7, "zones")
def the_declarers_hand_is_face_up(zones, state):
    everyone = tuple(range(state.players))
    return [evolve(z, open_to=everyone) if z.owner == state.declarer else z for z in zones(state)]


@plant("samples-fit-the-view", casino, "sample")
def a_sample_forgets_the_last_taker(sample, view, seed):
    return evolve(sample(view, seed), last_taker=None)


@plant("samples-fit-the-view", rummy, "sample")
def a_sample_ignores_its_seed(sample, view, seed):
    return sample(view, 0)


@plant("moves-ignore-secrets", ruder7, "apply")
def a_refusal_says_who_holds_the_card(apply, state, move):
    try:
        return apply(state, move)
    except IllegalMove as error:
        held = any(hand & error.details.get("cards", ()) for hand in state.hands)
        raise IllegalMove(error.code, "Somebody else holds it." if held else str(error)) from None


def _peek(state, move):
    return type(move) is rummy.DrawDiscard and Cards(state.stock[:1]).of_suit("H") and "Not now."


a_house_rule_peeks = variant(rummy, "peeking", forbid=_peek)
FAULTS["a_house_rule_peeks"] = a_house_rule_peeks, "moves-ignore-secrets"


@plant("json-round-trips", casino, "view")
def a_view_is_not_of_the_declared_class(view, state, seat):
    return telling(view(state, seat), None)


def house_rule(law, game, name, **hooks):
    FAULTS[name] = variant(game, name, **hooks), law


def aces_in(cards):
    return len(Cards(cards).of_rank("A"))


# Matches that never end, and some that are only slow to


def cancel_the_points(state):
    return [-points for points in state.results[-1].points]


def stop_at_20(state):
    return [min(20 - total, 0) for total in state.scores]


def level_the_totals(state):
    return [max(state.scores) - total for total in state.scores]


def fall_back_unless_exact(state):
    return [11 - total if total > 21 else 0 for total in state.scores]


@frozen(kw_only=True)
class NobodyWins(casino.Rules):
    def winners_of(self, state):
        return ()


house_rule("matches-end", casino, "a_bonus_cancels_every_point", bonus=cancel_the_points)
house_rule("matches-end", casino, "totals_stop_below_the_target", bonus=stop_at_20)
house_rule("matches-end", casino, "every_round_ends_level", bonus=level_the_totals)
house_rule("matches-end", casino, "nobody_ever_wins", rules=NobodyWins())

ENDING = [
    variant(casino, "exactly-21", bonus=fall_back_unless_exact),
    variant(casino, "mostly-falling", bonus=lambda state: [-6] * state.players),
    variant(ruder7, "far-target", rules=ruder7.Rules(target=100_000)),
    rummy500,
]


# Partners


@plant("partners-score-together", casino, "apply")
def one_partner_gets_a_point_more(apply, state, move):
    after = apply(state, move)
    if after.phase != "deal" or not state.rules.partners:
        return after
    return evolve(after, match=evolve(after.match, scores=(after.scores[0] + 1, *after.scores[1:])))


house_rule(
    "partners-score-together",
    FAULTS.pop("one_partner_gets_a_point_more")[0],
    "one_partner_gets_a_point_more",
    rules=casino.Rules(partners=True),
)


# Facts, shown cards, details, reasons, memos and stages


def with_each_zone(**changes):
    def zones(state, zones):
        return [evolve(z, **{name: new(z) for name, new in changes.items()}) for z in zones]

    return zones


house_rule(
    "views-hide-secrets",
    rummy,
    "a_fact_counts_hidden_aces",
    zones=with_each_zone(facts=lambda zone: {"aces": aces_in(zone.cards)}),
)
house_rule(
    "views-hide-secrets",
    ruder7,
    "a_zone_shows_a_card_that_it_lacks",
    zones=with_each_zone(shown=lambda zone: "7D"),
)
house_rule(
    "views-hide-secrets",
    ruder7,
    "a_shown_card_tells_that_the_others_come_later",
    zones=with_each_zone(shown=lambda zone: zone.cards[:1]),
)


@plant("views-hide-secrets", rummy, "apply")
def a_card_from_the_stock_counts_as_shown(apply, state, move):
    after = apply(state, move)
    is_drawn = str(move) == "draw stock" and state.stock
    return evolve(after, shown=after.shown | state.stock[0]) if is_drawn else after


@plant("announcements-hide-secrets", casino, "announcements")
def a_sweeps_details_count_hidden_aces(announcements, before, move, after):
    details = {"aces": aces_in(gather(after.hands))}
    return [evolve(said, details=details) for said in announcements(before, move, after)]


@plant("moves-ignore-secrets", ruder7, "apply")
def a_refusals_reason_says_that_the_card_is_held(apply, state, move):
    try:
        return apply(state, move)
    except IllegalMove as error:
        if any(hand & error.details.get("cards", ()) for hand in state.hands):
            error.reason += "/held"
        raise


@frozen
class Memo:
    cards: Cards = Cards()  # noqa: RUF009
    number: int = 0


house_rule(
    "views-hide-secrets",
    casino,
    "a_memo_holds_the_next_card",
    memo=Memo(),
    after=lambda before, move, state: state.remember(Memo(Cards(state.stock[:1]))),
)
house_rule(
    "views-hide-secrets",
    casino,
    "a_memo_counts_held_aces",
    memo=Memo(),
    after=lambda before, move, state: state.remember(Memo(number=aces_in(state.hands[0]))),
)
house_rule(
    "views-hide-secrets",
    casino,
    "a_memo_counts_the_aces_dealt",
    memo=Memo(),
    deal=lambda state: state.remember(Memo(number=aces_in(state.hands[0]))),
)


@plant("front-ends-hide-secrets", casino, "stages")
def a_stage_turns_up_the_stock(stages, state, move):
    return [evolve(s, table=s.table | s.stock[:1], stock=s.stock[1:]) for s in stages(state, move)]


@plant("front-ends-hide-secrets", casino, "stages")
def a_stage_is_left_out_if_an_ace_is_next(stages, state, move):
    return [state] * aces_in(state.stock[:4]) + list(stages(state, move))


ALSO_FROM_A_VIEW = [
    ("a_fact_counts_hidden_aces", "table is not the same from their view"),
    ("a_house_rule_peeks", "view gives other moves"),
    ("a_refusals_message_counts_hidden_aces", "why_not for"),
]
"""Faults that the law of front-ends finds too, and what it says of each."""


@plant("moves-ignore-secrets", ruder7, "apply")
def a_refusals_message_counts_hidden_aces(apply, state, move):
    try:
        return apply(state, move)
    except IllegalMove as error:
        raise IllegalMove(error.code, f"{aces_in(gather(state.hands))} aces are out.") from None


# Jokers, a second pack, and optional fields


@plant("views-hide-secrets", rummy500, "zones")
def a_label_counts_hidden_jokers(zones, state):
    return [evolve(z, label=str(sum(card.is_joker for card in z.cards))) for z in zones(state)]


@plant("announcements-hide-secrets", rummy500, "announcements")
def a_held_card_of_the_second_pack_is_announced(announcements, before, move, after):
    twins = [card for card in after.hands[0] if card != card.face and not card.is_joker]
    return [Announcement("twin", 0, str(card)) for card in twins]


@frozen
class Signal(BaseMove):
    form = "signal {strength}[ in {suit}]"
    strength: Literal["weak", "strong"]
    suit: Suit | None = None


@plant("other-moves-are-refused", ruder7, "apply")
def a_kind_with_words_is_never_listed(apply, state, move):
    return state if move == Signal("strong") else apply(state, move)


a_kind_with_words_is_never_listed.Move = ruder7.Move | Signal
a_kind_with_words_is_never_listed.parse_move = Notation(*get_args(ruder7.Move | Signal)).parse


# Deals, rounds, phases and bookkeeping


def redealt(state, seed, label=0):
    cards = shuffled(state.match.deck, seed, label)
    hands, rest = state.match.deal(cards, 4)
    return evolve(state, hands=hands, table=Cards(rest[:4]), stock=rest[4:])


house_rule("deals-differ", casino, "the_round_is_the_seed", deal=lambda s: redealt(s, s.round))


@frozen(kw_only=True)
class FirstToAThousand(rummy.Rules):
    def winners_of(self, state):
        return (state.scores.index(min(state.scores)),) if max(state.scores) >= 1000 else ()


house_rule("rounds-are-counted", rummy, "winners_of_ignores_rounds", rules=FirstToAThousand())


@frozen
class Knock(BaseMove):
    form = "knock"
    phase = "play"

    @classmethod
    def offered(cls, state):
        return [cls()]

    def play(self, state):
        return state.end_round(rummy.score(state))


house_rule("moves-keep-to-their-phase", rummy, "a_knock_before_drawing", moves=[Knock])


@frozen
class MeldPair(BaseMove):
    form = "pair {pair}"
    pair: Cards

    @classmethod
    def offered(cls, state):
        hand = state.hands[state.to_move]
        is_free = state.phase == "play" and len(hand) > 4 and not state.turn.must_use
        return [cls(Cards(list(hand.of_rank("K"))[:2]))] * (is_free and len(hand.of_rank("K")) > 1)

    def play(self, state):
        meld = rummy500.Meld(tuple(self.pair), state.to_move)
        return evolve(state, hands=state.hands_without(self.pair), melds=(*state.melds, meld))


house_rule("states-are-valid", rummy500, "a_meld_is_not_laid", moves=[MeldPair])


def skip_after_an_eight(before, move, state):
    is_skip = type(move) is rummy.Discard and move.cards.of_rank("8") and state.phase == "draw"
    return evolve(state, to_move=state.left_of(state.to_move)) if is_skip else state


house_rule("states-are-valid", rummy, "a_skip_forgets_whose_turn_it_is", after=skip_after_an_eight)


@plant("seats-can-leave", ruder7, "legal_moves")
def nobody_moves_once_a_seat_has_left(legal_moves, state):
    return () if state.match.seats_out_of_round else legal_moves(state)


@plant("listed-moves-apply", rummy, "apply")
def a_round_without_a_seat_cannot_be_scored(apply, state, move):
    after = apply(state, move)
    assert after.in_round or not after.match.seats_out_for_good
    return after


def paying_again(state, seat, for_good):
    state = state.sit_out(seat, for_good=for_good)
    return state if state.in_round else state.add_points([Item("bonus", 0, 1)])


FAULTS["leaving_pays_a_bonus_again"] = (
    wrapped(casino, GAME_DESCRIPTION=evolve(describe(casino), sit_out=paying_again)),
    "seats-can-leave",
)


def pay_the_declarer(state):
    """A round that is left during the bidding has no declarer."""
    return {state.declarer + 0: 1}


house_rule("seats-can-leave", ruder7, "a_bonus_needs_a_declarer", bonus=pay_the_declarer)


@plant("events-lead-to-the-next-table", casino, "stages")
def a_stage_has_a_card_twice(stages, state, move):
    return [evolve(state, table=state.table | move.cards), *stages(state, move)]


# Samples, secret moves and like cards

FAULTS["a_sealed_choice_becomes_illegal"] = auction(exclusive=True), "sealed-choices-fit-together"
FAULTS["check_move_lets_a_move_through"] = lax_showing, "other-moves-are-refused"


@plant("samples-fit-the-view", casino, "sample")
def a_sample_loses_a_card(sample, view, seed):
    guess = sample(view, seed)
    return evolve(guess, stock=guess.stock[1:])


FAULTS["golfs_sample_ignores_its_seed"] = golf(lambda seed: 0), "samples-fit-the-view"
FAULTS["a_secret_bid_shows"] = sealed_bids(secret=True, shows=True), "secret-moves-look-alike"


@plant("like-cards-look-alike", rummy500, "zones")
def a_label_counts_the_second_pack(zones, state):
    def label(zone):
        return str(sum(card != card.face for card in zone.cards))

    return [evolve(z, label=label(z)) if z.id == "discards" else z for z in zones(state)]


# What is most often a mistake, but may be meant


def ask_only_those_who_can_use_it(before, move, state):
    """The next seat is passed over unless it holds the discard's rank."""
    if type(move) is not rummy.Discard or state.phase != "draw":
        return state
    if state.hands[state.to_move].of_rank(move.card.rank):
        return state
    seat = state.left_of(state.to_move)
    return evolve(state, to_move=seat, turn=evolve(state.turn, seat=seat))


@frozen(kw_only=True)
class WinByTwo(casino.Rules):
    def winners_of(self, state):
        best, second, *_ = sorted(state.scores, reverse=True)
        return super().winners_of(state) if best - second >= 2 or self.partners else ()


DOUBTS = {
    "the_same_deal_in_every_round": (
        variant(casino, "same", deal=lambda state: redealt(state, state.seed)),
        "deals-differ",
        "Every round deals the same cards",
    ),
    "the_same_deal_in_every_match": (
        variant(casino, "fixed", deal=lambda state: redealt(state, 7)),
        "deals-differ",
        "Every seed deals",
    ),
    "a_turn_depends_on_a_hidden_card": (
        variant(rummy, "asking", after=ask_only_those_who_can_use_it),
        "turns-hide-secrets",
        "the turn depends on cards",
    ),
    "a_close_match_goes_on": (
        variant(casino, "by-two", rules=WinByTwo()),
        "rounds-are-counted",
        "the match goes on",
    ),
    "a_sealed_bid_is_not_called_secret": (
        sealed_bids(secret=False),
        "secret-moves-look-alike",
        "but their replay does",
    ),
}
