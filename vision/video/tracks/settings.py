"""Times are in seconds, lengths in die widths, areas in square die widths, angles in degrees."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadingSettings:
    guessed_die: float = 1 / 22  # Of the picture's mean side, until a die has been read.
    region_over_die: float = 1.5  # A die's region is wider than its top, by its sides and shadow.
    smallest_die: float = 20  # In pixels. A smaller region says nothing of the size of the dice.
    between_searches: float = 1  # A search at every size is slow, and is not repeated sooner.
    plain: float = 0.95  # One reading of this confidence is enough. Otherwise a die needs two.
    most_votes: int = 8
    least_squareness: float = 0.08  # A rounder outline has no angle.
    die_area: tuple[float, float] = (0.6, 4)  # A new thing of such an area may be an unread die,
    die_reach: float = 1.15  # unless it is this near to one that was read,
    shadow_level: float = 10  # or differs from the table by fewer levels of brightness,
    shadow_detail: float = 5  # of fine detail
    shadow_tint: float = 10  # and of colour,
    tint_fade: float = 0.4  # with this share of the change in brightness on top.
    shadow_reach: float = 2.2  # This near to a die it may also be darker.
    other_size: float = 0.1  # Dice are taken to be of the size they were, within this share.


@dataclass(frozen=True)
class RegionSettings:
    arm_at_edge: float = 2.5  # The area from which a region that reaches the edge is an arm,
    arm_anywhere: float = 14  # and from which any other is an arm or a cup.
    arm_thickness: float = 0.45  # Half the width of the thinnest finger.
    heap_at_edge: float = 3.5  # A still region with no more area for each die in it is a heap,
    heap_anywhere: float = 6  # and the same away from the edge.
    least_mover: float = 0.3  # The area of the smallest region that may be a die,
    thinnest_mover: float = 0.2  # its half width when it is blurred,
    die_thickness: float = 0.3  # and when it is not.
    cells: int = 64  # How finely the cover of arms is kept, along the view's longer side.
    parked: float = 2  # Seconds in one place, after which an arm is taken to handle no dice.
    hand: float = 12  # Less area of arm may be dice that roll close together.


@dataclass(frozen=True)
class TrackSettings:
    touch: float = 0.5  # A region this near to a die's centre may have moved it.
    on_top: float = 0.15  # One this near is on it.
    overlap: float = 0.7  # Two dice cannot lie closer.
    same_place: float = 0.12  # A die that was out of sight is the same only within this distance,
    same_if_shaky: float = 0.25  # or this if the camera moves,
    same_turn: float = 9  # and this angle.
    slid: float = 0.55  # A die that moved less cannot have rolled over,
    slid_turn: float = 15  # if it turned less than this,
    slid_seconds: float = 0.25  # and took no longer.
    gone: float = 1  # A die that is still missing after this was not just hidden by a faint hand.
    lay_in_cover: float = 0.2  # A die that stays put so long within an arm's outline has landed.
    least_rest: float = 0.1  # One that was not seen to land, and went sooner, lay in a hand.
    least_in_cover: float = 0.7  # The same for one that was only ever in an arm's outline.
    history: float = 10  # How long observations are kept.
    trail_start: float = 1.3  # A trail, the way that a die came, goes on to a region this near,
    trail_speed: float = 30  # and so much further for each second between the frames.
    trail_seconds: float = 0.8  # It is followed back for this long,
    trail_gap: float = 0.11  # and ends at a longer gap than this.
    flight: float = 1  # A die with a trail this long rolled or fell, and was not set down.
    shake_step: float = 0.15  # An arm shakes when it goes this far and then back,
    shake_seconds: float = 0.06  # in steps of about this time.


READING, REGIONS, TRACKS = ReadingSettings(), RegionSettings(), TrackSettings()
