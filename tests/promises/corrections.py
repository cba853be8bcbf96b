"""By release: the wrong results that it gave, which today's code may and must answer otherwise."""

from tests.promises.comparison import Withdrawal

CORRECTIONS = {
    "195207e": [
        Withdrawal(
            "*/lobby*",
            ("{running race}", "{rival's race}"),
            "The public lobby drew a race with open boards, so that its racers could copy there.",
        )
    ]
}
