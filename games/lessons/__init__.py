"""The lessons, which are played on the device, and which of them each player has finished."""
