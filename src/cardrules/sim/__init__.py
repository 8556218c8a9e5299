"""Bots, and simulations that tell whether a rule is fair. They work with any game."""

from cardrules.sim.bots.levels import LEVELS, Bot, Hint, bot, hint
from cardrules.sim.matches import play, play_bots
from cardrules.sim.options import OptionsLostWarning
from cardrules.sim.studies.estimates import Estimate
from cardrules.sim.studies.reports import Comparison, Report
from cardrules.sim.studies.simulate import compare, simulate

__all__ = [
    "LEVELS",
    "Bot",
    "Comparison",
    "Estimate",
    "Hint",
    "OptionsLostWarning",
    "Report",
    "bot",
    "compare",
    "hint",
    "play",
    "play_bots",
    "simulate",
]
