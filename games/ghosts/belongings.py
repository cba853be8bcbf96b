from games.common.belongings import Belongings


class Races(Belongings):
    relations = []
