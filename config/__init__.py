import games  # noqa: F401 - it serves this package's old names too
