"""The law of samples, which are guesses at the whole state from one seat's view."""

from collections.abc import Iterator

from cardrules.core.cards import Cards
from cardrules.core.description._sealing import check_state
from cardrules.testing.laws.sights import table_differences, table_of, view_differences, whose
from cardrules.testing.laws.verdicts import Broken, ensure
from cardrules.testing.search.position import Position, cards_of


def samples_fit_the_view(at: Position) -> Iterator[Broken]:
    """``sample`` gives a valid state with the same view and open zones, and varies the rest."""
    game = at.game
    for seat in at.seats:
        view = game.view(at.state, seat)
        guess = game.sample(view, at.length)
        zones = game.zones(guess)
        _check_same_cards(at, cards_of(zones))
        check_state(game, guess)
        for name in view_differences(view, game.view(guess, seat)):
            yield Broken(f"{whose(seat)} view is not its sample's.", name=name)
        for name in table_differences(table_of(at.zones, seat, at), table_of(zones, seat, at)):
            yield Broken(f"{whose(seat)} zones show something that their view doesn't.", name=name)
    if not at.length:
        _check_samples_vary(at)


def _check_same_cards(at: Position, sampled: Cards) -> None:
    """A game may keep its undealt cards out of the zones, and a sample then has some of those."""
    if len(sampled) != len(at.cards) or at.cards == at.state.match.deck:
        ensure(not at.cards - sampled, f"sample loses {at.cards - sampled}.")
        ensure(not sampled - at.cards, f"sample brings {sampled - at.cards} from nowhere.")


def _check_samples_vary(at: Position) -> None:
    """A guess that is the same for every seed must be right, as where the rules fix the hands."""
    view = at.game.view(at.state, None)

    def guess(seed: int) -> set[tuple[str, object]]:
        return {(zone.id, zone.cards) for zone in at.game.zones(at.game.sample(view, seed))}

    always_wrong = guess(0) - {(zone.id, zone.cards) for zone in at.zones}
    for seed in range(1, 50):
        always_wrong &= guess(seed)
        if not always_wrong:
            return
    zone = min(id for id, _ in always_wrong)
    raise Broken(f"sample guesses the same for the zone {zone!r}, whatever its seed.")
