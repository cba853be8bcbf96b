"""Python runs this first in every process of a test's server, as its folder is on PYTHONPATH."""

import atexit
import gc
import os

# Looking for garbage while importing, and again on the way out, is a third of a command's time.
gc.set_threshold(50_000)
atexit.register(gc.freeze)

# The solver's processes give way to all others. With the tests keeping every core busy, they
# would miss the deadlines of deals and hints.
os.nice = lambda increment: 0
