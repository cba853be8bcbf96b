"""The routes for friends and for preferences."""
