"""What listens and serves: Daphne, its workers, and the gateway before Django."""
