"""What the server gives to the game that runs on the device: its page, its files and boards."""
