"""A server that does its hourly pruning when this file appears in its data directory."""

SIGNAL = "prune-now"
