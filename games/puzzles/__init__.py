"""Puzzles: rated, in a rush, and from a player's own losses."""
