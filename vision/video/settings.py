"""Every threshold of settling.

Times are in seconds. Lengths are in die widths and areas in square die widths, unless they are
said to be in pixels of the grid, the small picture on which every frame is examined. A level is
a hundredth of a natural logarithm of brightness, so 10 levels is a tenth under any lamp.
"""

# The grid

GRID_PIXELS = 32_000
"""The grid's area. The work on each frame grows with it."""
LEAST_DIE_PIXELS = 6
"""The grid is made finer, up to the preview's size, if a calibrated die would be smaller."""
SHORTEST_FRAME = 0.024
"""Frames that come sooner are skipped: a slow die hardly differs between them."""

# Change and motion

CHANGE = 10
"""Levels by which a pixel must differ, if the camera has little noise."""
CHANGE_OVER_NOISE = 7
"""Otherwise, this many times the median difference between frames."""
STRONG_CHANGE = 85
"""Levels beyond what a shadow does."""
TINT_CHANGE = 5
"""Change of colour, in hundredths of the brightness. A shadow keeps the colour."""
TINT_NOISE = 200
"""Over a pixel's brightness, is added to `TINT_CHANGE`: dark pixels have no reliable colour."""
TINT_FADE = 0.2
"""So is this share of the background's own tint, which fades in shade."""
VIVID = 12
"""A tint that changed this much more than it had to is no coloured shadow."""
EDGE_SLACK, SHAKY_EDGE_SLACK = 0.1, 0.35
"""Share of an edge's height that is forgiven on it, under a steady and a moving camera."""
DETAIL_PIXELS = 9
"""Shading broader than this is light, not a thing."""
SHARP_OUTLINE = 0.5
"""A darker or lighter patch is a thing, and not light, if this share of its outline is steep."""
STEEP_IF_DARKER, STEEP_IF_LIGHTER = 14, 7
"""Levels across two pixels. Shadows come and go all the time, and only ever darken."""
SAME_LAMP, LIT_ALIKE = 0.04, 0.2
"""The lamp is as it was if the second share of the view is within the first of its brightness."""
DARKNESS = 0.15
"""Share of the background's brightness below which the lights are out and nothing is judged."""
LEAST_REGION_PIXELS = 8
"""Smaller changes are noise."""
THIN_PIXELS, THICK_PIXELS = 1.9, 4.0
"""Half widths. Under the first, a region is a sliver along an edge; under the second, no arm."""
LEAST_CRISP = 0.06
"""A small region with a lesser share of crisp pixels is a patch of light."""
MOST_REGIONS = 150
"""Only the largest are kept, which bounds the work on a frame."""
MOVING_SHARE = 0.02
"""A region moves if this share of it does, and at least `LEAST_MOVING_PIXELS`."""
LEAST_MOVING_PIXELS = 3
DRIFT_SPEED, DRIFT_LIKENESS = 2.0, 0.92
"""In a swaying view, a region is at rest if it goes fewer of its own widths a second than the
first, and correlates with itself better than the second. A tumbling die does not."""
LARGE_AT_EDGE, LARGE_ANYWHERE = 0.012, 0.07
"""Shares of the view from which a region may be an arm, before any die's size is known."""
ATTACHED_PIXELS = 3
"""Regions with a gap under twice this belong together, as do fingers the colour of the table."""
HOLLOW = 0.6
"""A large outline that is less filled is the rim of a tray that has shifted."""
FILLED = 0.6
"""In a moving view, a large region of which less has changed is a pattern that is out of line."""
EDGE_PIXELS = 4
"""A region that comes this near to the edge of the view reaches it."""
NEW_OUTLINE = 25
"""A large region with fewer pixels of new outline running in from the edge is only light."""
STILLER_THAN_A_HAND = 0.5
"""That is asked once it has been still for so long."""
LAMP_CHANGE, AFTER_LAMP = 0.1, 2.5
"""And at once, for so long after the light changed by this share."""
GHOST_RATIO = 1.3
"""A region is where something was, not is, if it stood out this much more in the background."""

# The background

REFRESH = 0.5
"""How often the background takes up slow changes of light."""
ATTACHED_BECOMES_BACKGROUND = 0.25
"""How long a thing that may be a finger has to be still."""
SHADE_BECOMES_BACKGROUND = 1.0
"""And a shadow, which may really be a hand the colour of the table."""
EMPTY_OF_HANDS = 0.5
"""Once nothing large has changed for so long in all, the background has no hand in it."""
UNSEEN_HAND_PIXELS = 20
"""Fingers the colour of the table may reach so far beyond what shows of a hand."""
LARGE_BECOMES_BACKGROUND = 7.0
"""A large thing that has been still for so long is furniture. It exceeds `HIDDEN_WAIT`."""

# Camera shift

ANCHOR_CELL_PIXELS = 26
"""The best corner of each such square is followed, so that no one object outvotes the table."""
ANCHOR_STRENGTH = 2e-5
"""The least eigenvalue of a corner that stands out from noise."""
ANCHOR_ERROR = 7
"""Mean levels of mismatch beyond which a corner is taken to be covered."""
LEAST_SHIFT_PIXELS = 0.15
"""A corner that moved less has held still."""
HOLDING_SHARE, AGREEING_SHARE = 0.35, 0.4
"""The camera is still if the first share of the corners held, and has moved if the second agree."""
FIRM_ANCHORS = 10
"""So many corners that agree are the table. With under twice as many, swaying may go unseen."""
BETTER_FIT = 0.75
"""With few corners, a shift is believed only if it leaves less than this share of the mismatch."""
SWAY_PIXELS = 70
"""With few corners, which may all be on dice, no shift of more pixels a second is believed."""
STEADY_AFTER = 1.0
"""The camera counts as fixed when it has not moved for this long."""

# Pictures

BRIEFLY = 0.06
"""A region that has been still for this long is worth reading."""
BETWEEN_PICTURES = 0.12
"""Dice that stop one after another share pictures."""
SPARE_PICTURES = (0.09, 0.25, 0.45)
"""Times after a picture at which others are kept, to be read if a die needs more votes."""
BETWEEN_ARM_PICTURES = 0.35
"""Dice that touch an arm or its shadow are looked for this often, for `AFTER_FLIGHT`."""
AFTER_FLIGHT = 1.0
LARGE_RESTS = 0.25
"""A large thing that has been still for so long is read, as it may be a heap of dice."""

# Reading

GUESSED_DIE_SHARE = 1 / 22
"""Of the picture's mean side, until a die has been read."""
FOUND_AT_SIZE = 0.72, 2.0
"""The finder sees dice of these multiples of the size that it is told."""
BETWEEN_SEARCHES = 1.0
"""A search at every size costs four readings, and is not repeated sooner."""
LONGEST_PUT_OFF = 0.6
"""A picture of rolling dice is read after all if no other comes within this."""
SMALLEST_DIE = 20
"""In pixels of the picture. A smaller region says nothing of the size of the dice."""
REGION_OVER_DIE = 1.5
"""A die's region is about this much wider than its top, with its sides and shadow."""
CROP_MARGIN, WORTH_CROPPING = 1.5, 0.6
"""Only the part where something happened is read, with a margin, if it is under this share."""
WORTH_READING = 0.1
"""Area of the smallest change that may be all that shows of a faint die."""
DIE_AREA = 0.6, 4.0
"""A new thing of such an area is a doubtful die, if no die explains it."""
DIE_REACH = 1.15
"""A die explains the change within this of its top's centre."""
DIE_THICKNESS = 0.3
"""Half the least width of a die. Anything thinner is a rim of shadow."""
SHADOW_DETAIL, SHADOW_TINT = 5, 10
"""Levels of fine detail and of colour that a patch beside a die may have, and be its shadow."""

# Arms

ARM_AT_EDGE, ARM_ANYWHERE = 2.5, 14.0
"""Area from which a region is an arm or a cup, if it reaches the view's edge and if not."""
ARM_THICKNESS = 0.45
"""Half the width of the thinnest arm or finger."""
AREA_OF_A_DIE = 3.5, 6.0
"""A still region, at the edge and not, with no more for each die read in it is a heap of dice."""
TOUCH = 0.8
"""An arm this near to a die's centre may be touching it."""
COVER_CELLS = 64
"""How finely the cover of arms is remembered, along the view's longer side."""
RIM = 3.0
"""An arm that comes no further into the tray hides only what rolled up to it."""
PARKED, PARKED_FOR = 0.7, 1.0
"""So does one of which this share was in place so long before anything rolled."""
LONGEST_ROLL = 1.2
"""A throw began at most so long before its first die stopped."""
KNOCK_ROLL, KNOCK_GAP = 0.6, 0.45
"""A die that left within the first before a throw's dice stopped was not picked up to be thrown.
It was knocked, if something loose came by within the second."""
NEAR_ARM, ROLLED_NEAR_ARM, DROPPED_NEAR_ARM = 1.2, 2.0, 5.0
"""A die that lies, rolled, or came unseen so near an arm may have a neighbour under it."""
SURE_ARM, SURE_CONTACT = 25.0, 0.15
"""An arm handled a die if it has this area or stayed this long. Else it may be dice in flight."""
SHAKE_STEP, SHAKE_SECONDS = 0.15, 0.06
"""An arm shakes when it goes so far one way and then back, each in about this time or a frame."""

# Tracks

SAME_PLACE = 0.25
"""Two readings of a die that has not moved agree to within this."""
EXACT_PLACE, EXACT_TURN = 0.12, 9.0
"""A die that seemed to have left a fixed view is the same one only within this, and this angle."""
SHIFTED, SHIFTED_TURN = 0.55, 15.0
"""A die that moved less, turned fewer degrees and shows the same side was only jostled."""
SWAY_SPEED, SWAY_TURN = 2.5, 6.0
"""A die that went fewer widths a second between readings, and turned fewer degrees, only swayed."""
OVERLAP = 0.7
"""Two dice cannot lie closer."""
PLAIN_CONFIDENCE = 0.95
"""One such reading of a die is enough under a fixed camera. Otherwise it needs two."""
HISTORY = 10.0
"""How long observations are kept for tracing trails."""
LEAST_MOVER, THINNEST_MOVER = 0.3, 0.2
"""Area and half width of the smallest moving region that may be a die."""
TRAIL_START, TRAIL_SPEED = 1.3, 30.0
"""A trail goes on to a region within the first, plus the second for each second between frames."""
TRAIL_SECONDS, TRAIL_GAP = 0.8, 0.11
"""A trail is followed back this far, across gaps no longer than the second."""
FLIGHT, LONG_FLIGHT = 1.0, 4.0
"""A die with a trail of the first came by itself. With the second it was thrown, however soon."""

# When a throw is over

REST = 0.16
"""All dice have lain still for this long, and nothing else has rolled."""
REST_IF_UNSURE = 0.55
"""If a die is doubtful: long enough for all the `SPARE_PICTURES`."""
REST_AFTER_EXIT = 0.4
"""If the last thing to move was at the edge of the view, and may bounce back."""
REST_BESIDE_ARM = 0.9
"""If the thrower's hand is still in view, and may let go of another die."""
REST_IF_SHORT = 1.5
"""If there are fewer dice than the request needs, or than a hand that is in view has taken."""
HIDDEN_WAIT = 5.0
"""After this, a throw that a hand or a spinning die still holds open is asked about."""
LEAST_REST = 0.09
"""A die that was covered sooner may not have stopped."""
LONGEST_PAUSE = 2.0
"""Dice that rolled in further apart may be two throws. Those that turn up sooner after a doubtful
throw may be the rest of it."""
LAY_IN_COVER = 0.2
"""A die that was read for this long within an arm's outline, not moving, may have lain there."""
LATE_AT_EDGE = 0.6
"""Once the dice have lain for so long, whatever moves at the edge is no part of their throw."""
RESTLESS, RESTLESS_FRAMES = (3.0, 2.0), 5
"""What moved in so many frames, between these times before a throw, is a screen or a candle."""
TAKEN_AWAY = 0.3
"""Dice that left are out of the tray for good once no arm or die has moved for this long."""
BLIND_GAP = 0.45
"""A whole throw can hide in a longer gap between frames."""

# Thrown, or only moved

SCORE_WEIGHTS = {
    "base": -8.7,
    "trail": 1.5,
    "distance": 0.8,
    "away": 1.8,
    "turn": 1.2,
    "together": 1.2,
    "lifted": 0.5,
    "tidy": -2.7,
    "shakes": 0.6,
    "surplus": 0.8,
}
"""Log odds of a throw for each unit of `Evidence`, as `tests.tools.throw_score` fits them."""
LONGEST_TRAIL, LONGEST_DISTANCE, LONGEST_AWAY = 2.5, 3.0, 2.0
MOST_LIFTED, MOST_SHAKES, MOST_SURPLUS = 6, 4, 2
"""More of each says no more."""
SURELY_THROWN, SURELY_MOVED = 1.0, -3.8
"""Between these log odds it asks. The band reaches far down, as real hands are quicker than
rendered ones and a lost throw costs more than a question."""
LONGEST_PUSH = 4.0
"""A die that went further is asked about, whatever the score."""
TIDY_GAP, TIDY_TURN = 1.8, 7.0
"""Dice within the first of a neighbour, with edges within so many degrees, look set in a row."""
JOLT, JOLT_SECONDS = 0.8, 0.6
"""Untouched dice that moved less, apart from a common shift, and for no longer, were jolted."""

# Memory

WAITING_BYTES = 96 * 2**20
"""Pictures that wait for a slow worker are kept as they are up to this, and then as JPEGs."""
MOST_WAITING_BYTES = 128 * 2**20
"""A worker that falls further behind is a fault."""
RECORDED_SECONDS = 60.0
SEGMENT_SECONDS = 5.0, 30.0
"""A recording can start at a pause this long after the last start, or anywhere after the second."""
RECORDED_PICTURE_SIDE = 800
RECORDED_PICTURE_BYTES = 3 * 2**20
"""The oldest key pictures are dropped beyond this."""
RECORDED_POINTS = 300_000
"""The oldest observations are dropped when their outlines have more corners than this."""
