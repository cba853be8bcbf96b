"""Games that were played elsewhere, and the files that they came in."""
