"""Django's database backends, with queues in which moves go first."""
