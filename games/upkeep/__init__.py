"""Keeping a server well: pruning, its health check and its metrics."""
