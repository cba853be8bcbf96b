"""What counts as a broken promise: a field may be added, but not changed or taken away."""

import math
from fnmatch import fnmatchcase
from typing import NamedTuple

MISSING = "(missing)"
# Only its rising is promised, and a socket that opens raises it when it gets round to it.
_ANY_NUMBER = "revision"


class Difference(NamedTuple):
    where: str
    was: object
    now: object


class Correction(NamedTuple):
    """A wrong result of a release, and the right one. `where` may hold `*`."""

    where: str
    was: object
    now: object
    reason: str

    def explains(self, found):
        is_same_change = (found.was, found.now) == (self.was, self.now)
        return is_same_change and fnmatchcase(found.where, self.where)


class Withdrawal(NamedTuple):
    """Games that a release wrongly had in a list. The rest of the list must be as it was."""

    where: str
    ids: tuple[str, ...]
    reason: str

    def explains(self, found):
        if not (fnmatchcase(found.where, self.where) and isinstance(found.was, list)):
            return False
        ids = [each["id"] if isinstance(each, dict) else each for each in found.was]
        kept = [each for each, id_ in zip(found.was, ids, strict=True) if id_ not in self.ids]
        return not any(differences(kept, found.now))


def differences(was, now, where=""):
    if isinstance(was, dict) and isinstance(now, dict):
        for key, value in was.items():
            if not (key == _ANY_NUMBER and isinstance(now.get(key), int)):
                yield from differences(value, now.get(key, MISSING), f"{where}/{key}")
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for index, pair in enumerate(zip(was, now, strict=True)):
            yield from differences(*pair, f"{where}/{index}")
    elif type(was) is not type(now) or not (
        math.isclose(was, now) if isinstance(was, float) else was == now
    ):
        yield Difference(where, was, now)


def faults(found, corrections):
    """A line for each difference without a reason, and for each reason without a difference."""
    return [
        f"{each.where} was {each.was!r}, and is {each.now!r}"
        for each in found
        if not any(correction.explains(each) for correction in corrections)
    ] + [
        f"{correction.where} is listed as corrected, but did not change in that way"
        for correction in corrections
        if not any(map(correction.explains, found))
    ]
