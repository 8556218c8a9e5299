"""Any game as a PettingZoo environment. It needs the extra ``rl``."""

from cardrules._extras import need

need("pettingzoo", extra="rl")

from cardrules.rl.bots import Policy, bot  # noqa: E402
from cardrules.rl.environment import Env, env  # noqa: E402

__all__ = ["Env", "Policy", "bot", "env"]
