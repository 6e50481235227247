"""Times are in seconds, lengths in die widths, and angles in degrees."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DecisionSettings:
    thrown: float = 1.25  # Above these log odds of a throw it is one,
    moved: float = -1.8  # below these it is none, and between them the players are asked.
    whole: float = -0.1  # Below this log chance that it is whole they are asked too.
    prompt: float = -0.03  # Below this it is worth waiting for more evidence,
    calm: float = 0.6  # until nothing has happened for this long,
    longest_wait: float = 4  # or this long after the last die stopped.
    least_rest: float = 0.09  # No die is taken to have stopped sooner.
    lay: float = 0.27  # Dice that lay so long in a calm tray are decided on if they move again.
    more_votes: float = 0.55  # A doubtful die waits for this long.
    fewer_dice: float = 1.5  # So does a throw of fewer dice than the request needs.
    the_rest: float = 1.3  # The rest of a throw may turn up so long after the thrower has gone.
    taken_away: float = 0.3  # Dice that left are out of the tray for good after so much calm.


@dataclass(frozen=True)
class EvidenceSettings:
    """Each piece of evidence runs from 0 to 1. Most of these are the amounts that count as 1."""

    flight: float = 3.5
    distance: float = 4
    away: float = 2
    turn: float = 22.5  # The mean for a square that lands at random.
    lifted: int = 3
    shakes: int = 4
    palm: float = 1.5  # So far within an arm's outline is under the palm,
    palm_seconds: float = 0.45  # for this long.
    tidy: tuple[float, float] = (1.8, 7)  # The gap and turn of dice that look set in a row.
    rigid: float = 0.2  # Dice moved as one if their distances from each other changed less,
    rigid_share: float = 0.06  # with this share on top.
    pattern: int = 4  # So many never do that by chance, nor one fewer just as the camera moves.
    rolling: float = 0.15  # After the last motion.
    rolled_out: float = 0.45  # After a die left the view.
    longest_roll: float = 1.2  # A throw began at most so long before its first die stopped.
    restless: tuple[float, float] = (3, 2)  # What moved between these times before that,
    restless_frames: int = 5  # in so many frames, is a screen or a candle.
    rim: float = 2  # Further into the tray than this,
    hidden_area: float = 6  # so many square widths are out of sight.
    near: float = 2.5  # From a die or its way to a place that is out of sight,
    dropped_near: float = 6  # and the same for dice that were not seen to roll.
    knock_roll: float = 0.7  # A die that left so soon before the throw stopped was not picked up.
    knocked_for: float = 1  # A struck die rolls on for no longer.
    knock_gap: float = 0.3  # A die was struck if something loose came by within this time
    knock_reach: float = 2  # and this distance.
    pause: float = 0.9  # With nothing rolling, between dice of one throw.


DECISION, EVIDENCE = DecisionSettings(), EvidenceSettings()
