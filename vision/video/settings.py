"""The thresholds of settling.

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
"""With a noisy camera, this many times the median difference between frames."""
STRONG_CHANGE = 85
"""A change of more levels cannot be a shadow."""
TINT_CHANGE = 5
"""Change of colour, in hundredths of the brightness. A shadow keeps the colour."""
TINT_NOISE = 200
"""Divided by a pixel's brightness and added to `TINT_CHANGE`, as dark colours are noisy."""
TINT_FADE = 0.2
"""This share of the background's own tint is added too, as a tint fades in shade."""
VIVID = 12
"""A tint that exceeds its threshold by this much cannot be a coloured shadow."""
EDGE_SLACK, SHAKY_EDGE_SLACK = 0.1, 0.35
"""Share of an edge's contrast added to the threshold there, for a steady and a moving camera."""
DETAIL_PIXELS = 9
"""Shading broader than this is light, not a thing."""
SHARP_OUTLINE = 0.5
"""A darker or lighter patch is a thing, and not light, if this share of its outline is steep."""
STEEP_IF_DARKER, STEEP_IF_LIGHTER = 14, 7
"""Levels across two pixels that count as steep. A darker patch needs more: it may be a shadow."""
SAME_LAMP = 0.04
"""A pixel whose brightness changed by a smaller share is lit as before."""
LIT_ALIKE = 0.2
"""The lamp has not changed if this share of the view is lit as before."""
DARKNESS = 0.15
"""Share of the background's brightness below which the lights are out and nothing is judged."""
LEAST_REGION_PIXELS = 8
"""Smaller changes are noise."""
THIN_PIXELS = 1.9
"""A region of a smaller half width is a sliver along an edge."""
THICK_PIXELS = 4.0
"""A region of a smaller half width is not an arm."""
LEAST_CRISP = 0.06
"""A small region with a lesser share of crisp pixels is a patch of light."""
MOST_REGIONS = 150
"""Only the largest are kept, which bounds the work on a frame."""
MOVING_SHARE = 0.02
"""A region moves if this share of it does, and at least `LEAST_MOVING_PIXELS`."""
LEAST_MOVING_PIXELS = 3
DRIFT_SPEED = 2.0
"""In a swaying view, a region at rest moves fewer of its own widths a second than this."""
DRIFT_LIKENESS = 0.92
"""It also correlates with its last frame better than this, which a tumbling die does not."""
LARGE_AT_EDGE, LARGE_ANYWHERE = 0.012, 0.07
"""Shares of the view from which a region may be an arm, before any die's size is known."""
ATTACHED_PIXELS = 3
"""Regions less than twice this apart are joined, as a hand may show only in pieces."""
HOLLOW = 0.6
"""A large outline with a smaller share filled is the rim of a tray that has shifted."""
FILLED = 0.6
"""In a moving view, a large region with a smaller share changed is a misaligned pattern."""
EDGE_PIXELS = 4
"""A region that comes this near to the edge of the view reaches it."""
NEW_OUTLINE = 25
"""A large region with fewer pixels of new outline running in from the edge is only light."""
SAME_TINT = 3
"""A large, lighter region whose mean tint changed less than this is where a shadow was."""
STILLER_THAN_A_HAND = 0.5
"""A large region that is still for this long is tested for being only light or a shadow's place."""
STILLER_THAN_A_HOVER = 1.25
"""One of a hand's size must be still for this long before it is tested for being light."""
LAMP_CHANGE = 0.1
"""A change of brightness by this share means that a lamp was switched."""
AFTER_LAMP = 2.5
"""For this long afterwards, a large region at the edge is tested for being light at once."""
GHOST_RATIO = 1.3
"""A region is a ghost (where something was) if it stood out this many times more before."""

# The background

REFRESH = 0.5
"""How often the background takes up slow changes of light."""
ATTACHED_BECOMES_BACKGROUND = 0.25
"""How long a thing that may be a finger has to be still."""
SHADE_BECOMES_BACKGROUND = 1.0
"""How long a shadow has to be still, as it may really be a hand the colour of the table."""
EMPTY_OF_HANDS = 0.5
"""After this much time in total with nothing large in view, the background has no hand in it."""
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
HOLDING_SHARE = 0.35
"""The camera is still if this share of the corners held still."""
AGREEING_SHARE = 0.4
"""It has moved if this share of them agree on one shift."""
FIRM_ANCHORS = 10
"""This many agreeing corners are trusted. With under twice as many in all, sway may be missed."""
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
"""How long after a die was last seen rolling."""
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

ARM_AT_EDGE = 2.5
"""Area from which a region that reaches the view's edge is an arm."""
ARM_ANYWHERE = 14.0
"""Area from which any other region is an arm or a cup."""
ARM_THICKNESS = 0.45
"""Half the width of the thinnest arm or finger."""
AREA_OF_A_DIE = 3.5, 6.0
"""A still region with at most this area for each die in it is a heap: at the edge, elsewhere."""
TOUCH = 0.8
"""An arm this near to a die's centre may be touching it."""
COVER_CELLS = 64
"""How finely the cover of arms is remembered, along the view's longer side."""
RIM = 3.0
"""An arm that comes no further into the tray hides only what rolled up to it."""
PARKED = 0.7
"""An arm is parked, and also hides only what rolled up to it, if this share of it lay in place."""
PARKED_FOR = 1.0
"""It must have lain there for this long before anything rolled."""
LONGEST_ROLL = 1.2
"""A throw began at most so long before its first die stopped."""
KNOCK_ROLL = 0.6
"""A die that left less than this before a throw's dice stopped was not picked up to be thrown."""
KNOCK_GAP = 0.45
"""It was knocked if something loose came by within this time of its leaving."""
NEAR_ARM = 1.2
"""An arm this near to a resting die may hide another."""
ROLLED_NEAR_ARM = 2.0
"""So may an arm this near to where a die rolled."""
DROPPED_NEAR_ARM = 5.0
"""So may an arm this near to dice that were not seen to roll."""
SURE_ARM, SURE_CONTACT = 25.0, 0.15
"""An arm handled a die if it has this area or stayed this long. Else it may be dice in flight."""
SHAKE_STEP, SHAKE_SECONDS = 0.15, 0.06
"""An arm shakes when it goes this far and then back, in steps of about this time."""

# Tracks

SAME_PLACE = 0.25
"""Two readings of a die that has not moved agree to within this."""
EXACT_PLACE, EXACT_TURN = 0.12, 9.0
"""A die that seemed to leave a fixed view is the same die only within this distance and angle."""
SHIFTED, SHIFTED_TURN = 0.55, 15.0
"""A die that moved less, turned fewer degrees and shows the same side was only jostled."""
SWAY_SPEED, SWAY_TURN = 2.5, 6.0
"""A die that went fewer widths a second between readings, and turned fewer degrees, only swayed."""
OVERLAP = 0.7
"""Two dice cannot lie closer."""
PLAIN_CONFIDENCE = 0.95
"""One reading of this confidence is enough. Otherwise a die needs two."""
HISTORY = 10.0
"""How long observations are kept for tracing trails."""
LEAST_MOVER, THINNEST_MOVER = 0.3, 0.2
"""Area and half width of the smallest moving region that may be a die."""
TRAIL_START = 1.3
"""A trail is the path by which a die came. It continues to a region within this distance."""
TRAIL_SPEED = 30.0
"""That distance grows by this much for each second between the frames."""
TRAIL_SECONDS = 0.8
"""A trail is followed back for this long."""
TRAIL_GAP = 0.11
"""It ends at a longer gap than this."""
FLIGHT = 1.0
"""A die with a trail this long rolled or fell, and was not set down."""
LONG_FLIGHT = 4.0
"""A die with a trail this long was thrown, whatever the score."""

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
"""Dice that stop further apart in time may be two throws. Dice that appear within this time of a
doubtful throw may be the rest of it."""
LAY_IN_COVER = 0.2
"""A die that was read for this long within an arm's outline, not moving, was on the table."""
LATE_AT_EDGE = 0.6
"""Once the dice have lain for so long, whatever moves at the edge is no part of their throw."""
RESTLESS = 3.0, 2.0
"""Movement between these times before a throw is checked for a screen or a candle."""
RESTLESS_FRAMES = 5
"""A place that moved in this many of those frames is one, and is ignored."""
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
"""Each feature is capped at these."""
SURELY_THROWN, SURELY_MOVED = 1.0, -3.8
"""Between these log odds, players are asked. The lower bound is far down, as real hands are quicker
than rendered ones and a lost throw costs more than a question."""
LONGEST_PUSH = 4.0
"""A die that went further is asked about, whatever the score."""
TIDY_GAP, TIDY_TURN = 1.8, 7.0
"""Dice this near to a neighbour, with edges within this many degrees, look set in a row."""
JOLT = 0.8
"""Untouched dice that moved less than this, apart from a common shift, were only jolted."""
JOLT_SECONDS = 0.6
"""Dice that moved for longer may have tumbled."""

# Memory

WAITING_BYTES = 96 * 2**20
"""Pictures that wait for a slow worker are kept as they are up to this, and then as JPEGs."""
MOST_WAITING_BYTES = 128 * 2**20
"""A worker that falls further behind is a fault."""
RECORDED_SECONDS = 60.0
SEGMENT_SECONDS = 5.0, 30.0
"""A recording is trimmed in segments. The least length of one: at a pause, and during play."""
RECORDED_PICTURE_SIDE = 800
RECORDED_PICTURE_BYTES = 3 * 2**20
"""The oldest key pictures are dropped beyond this."""
RECORDED_POINTS = 300_000
"""The oldest observations are dropped when their outlines have more corners than this."""
