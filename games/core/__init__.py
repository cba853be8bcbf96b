"""What every mode shares: starting and ending games, the move log, privacy and the wire."""
