from games.common.belongings import Belongings


class Files(Belongings):
    relations = []
