"""Racing a recorded win, and keeping pace with one's own best."""
