"""The page with the board, and the routes that make and show a game."""
