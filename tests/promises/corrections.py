"""By release: the wrong results that it gave, which today's code may and must answer otherwise."""

CORRECTIONS = {}
