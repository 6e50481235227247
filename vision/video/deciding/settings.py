"""Times are in seconds, lengths in die widths, and angles in degrees."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DecisionSettings:
    thrown: float = 1.25  # Above these log odds of a throw it is one,
    moved: float = -2  # below these it is none, and between them the players are asked.
    whole: float = -0.1  # Below this log chance that it is whole they are asked too.
    prompt: float = 0.03  # It waits while dice roll, or what may be hidden lowers that by more,
    calm: float = 0.6  # until nothing has happened for this long,
    longest_wait: float = 3.6  # or this long after the last die stopped,
    stillness: float = 1  # less the time that all has been still, up to this.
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
    row: float = 1.8  # Dice this near to each other may have been set in a row,
    square: float = 9  # if their edges are parallel within this.
    returns: float = 3  # A die that a hand seemed to take may so soon prove to be there still.
    same_place: float = 0.3  # Dice moved as one if each lies this near to its place in the pattern,
    same_scale: float = 0.15  # which has grown as the dice have, within this share.
    pattern: int = 3  # So many never do that by chance, nor one fewer just as the camera moves.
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
    knock_pause: float = 0.5  # A struck die rolls on, and is never out of sight for longer.
    too_soon: float = 0.4  # No hand picks up a die and throws it with others in this time.
    knock_gap: float = 0.3  # A die was struck if something loose came by within this time
    knock_reach: float = 2  # and this distance.
    pause: float = 0.9  # With nothing rolling, between dice of one throw.


DECISION, EVIDENCE = DecisionSettings(), EvidenceSettings()
