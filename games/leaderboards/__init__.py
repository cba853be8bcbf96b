"""Which wins rank, which are held, and the lists of the fastest."""
