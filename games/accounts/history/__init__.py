"""All of a player's ended games, filtered and sorted as a viewer asks."""
