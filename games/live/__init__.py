"""Games being played: their sockets, the tables they sit at, and the writer."""
