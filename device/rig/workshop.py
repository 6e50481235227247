"""Everything that the game master's dice and tray pages work with."""

from device.data_folder import DataFolder
from device.game import Game
from device.game.intake import Intake
from device.rig.learning import Learning
from device.rig.offering import Offering
from device.rig.rig import Rig
from device.rig.teaching import Teaching
from device.rig.tray_setup import TrayCalibration


class Workshop:
    def __init__(self, folder: DataFolder, game: Game, spotter: Intake) -> None:
        """`spotter` is the intake, under the name with which it was released."""
        self.rig = Rig(folder, game, spotter)
        self.learning = Learning(self.rig)
        self.teaching = Teaching(self.rig, folder)
        self.offering = Offering(self.rig, self.teaching)
        self.tray_setup = TrayCalibration(self.rig)
        # The names under which these were released.
        self.classroom, self.survey = self.teaching, self.tray_setup
