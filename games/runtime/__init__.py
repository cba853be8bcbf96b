"""What a serving process runs on: background tasks, sockets, the solver's pool and metrics."""
