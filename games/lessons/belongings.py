from games.common.belongings import Belongings
from games.lessons.models import FinishedLesson


class Progress(Belongings):
    relations = [(FinishedLesson, "player")]
