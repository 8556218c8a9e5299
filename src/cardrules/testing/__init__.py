"""Property tests for any game or variant. It needs the extra ``testing``."""

from cardrules._extras import need

need("hypothesis", extra="testing")

from cardrules.testing.checking import check_laws, check_position
from cardrules.testing.coverage import Coverage, CoverageWarning
from cardrules.testing.differences import Difference, find_difference
from cardrules.testing.faults import LawBroken
from cardrules.testing.laws import LAWS
from cardrules.testing.search.walks import random_record
from cardrules.testing.strategies import records, rules, states

__all__ = [
    "LAWS",
    "Coverage",
    "CoverageWarning",
    "Difference",
    "LawBroken",
    "check_laws",
    "check_position",
    "find_difference",
    "random_record",
    "records",
    "rules",
    "states",
]
