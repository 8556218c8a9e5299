"""Any game as a PettingZoo or Gymnasium environment. It needs the extra ``rl``."""

from cardrules._extras import need

need("pettingzoo", extra="rl")

from cardrules.rl.bots import Policy, bot  # noqa: E402
from cardrules.rl.environment import Env, env  # noqa: E402
from cardrules.rl.solo import SoloEnv, solo_env  # noqa: E402

__all__ = ["Env", "Policy", "SoloEnv", "bot", "env", "solo_env"]
