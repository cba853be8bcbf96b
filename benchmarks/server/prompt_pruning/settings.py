from config.settings import *  # noqa: F403
from config.settings import CHORES

CHORES = [*CHORES, "benchmarks.server.prompt_pruning.chores.prune_when_asked"]
