"""Everything that the game master's dice and tray pages work with."""

from device.data_folder import DataFolder
from device.game import Game, Spotter
from device.rig.learning import Learning
from device.rig.rig import Rig
from device.rig.teaching import Classroom
from device.rig.tray_setup import Survey


class Workshop:
    def __init__(self, folder: DataFolder, game: Game, spotter: Spotter) -> None:
        self.rig = Rig(folder, game, spotter)
        self.learning = Learning(self.rig)
        self.classroom = Classroom(self.rig)
        self.survey = Survey(self.rig)
