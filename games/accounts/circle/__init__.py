"""A player's friends, requests and blocks: read by the page, and kept current over a socket."""
