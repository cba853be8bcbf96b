"""Replay files: bringing in games that were played elsewhere, and taking games out."""
