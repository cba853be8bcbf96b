from games.common.belongings import Belongings
from games.daily.models import Attempt


class Attempts(Belongings):
    relations = [(Attempt, "player")]
