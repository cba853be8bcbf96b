"""Events: a series, a knockout or an arena, which runs a room's rounds by itself."""
