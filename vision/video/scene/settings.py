"""Times are in seconds, and lengths in pixels of the grid: the small copy of each frame.

A level is a hundredth of a natural logarithm of brightness, so 10 is a tenth under any lamp.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class FrameSettings:
    grid_pixels: int = 32_000  # The work on each frame grows with this area.
    least_die: float = 6  # The grid is finer if a calibrated die would be smaller.
    shortest_gap: float = 0.024  # A slow die hardly differs between frames that come sooner.
    blind_gap: float = 0.45  # A whole throw can hide in a longer one.
    longest_repeat: float = 0.5  # A picture that stays the same for longer just has no noise.
    noisy: float = 0.2  # A camera with noise changes this share of the pixels of a still tray.
    dark_gain: float = 0.3  # The lights are out below this share of the background's brightness
    dark_level: float = 45  # and this mean level.


@dataclass(frozen=True)
class ChangeSettings:
    least: float = 10  # Levels by which a pixel must differ,
    over_noise: float = 7  # and this many times the median difference between frames.
    noise_rate: float = 0.2  # That median is followed by this share at each frame.
    least_shade: float = 0.01  # A shadow over a smaller share of the view is not watched.
    strong: float = 85  # More levels cannot be a shadow.
    tint: float = 5  # Change of colour, in hundredths of the brightness. A shadow keeps the colour.
    tint_noise: float = 200  # Over the brightness, added to that: dark colours are noisy.
    tint_fade: float = 0.2  # So is this share of the background's tint, which fades in shade.
    vivid: float = 12  # A tint so far beyond its threshold cannot be a coloured shadow.
    edge_slack: float = 0.1  # Share of an edge's contrast that is added to the threshold there,
    shaky_slack: float = 0.35  # and the same for a camera that moves.
    detail: int = 9  # Broader shading is light, not a thing,
    sharp_outline: float = 0.5  # unless this share of its outline is steep:
    steep_if_darker: float = 14  # so many levels across two pixels, where it may be a shadow,
    steep_if_lighter: float = 7  # or so many where it cannot.
    broad: tuple[int, int] = (15, 15)  # Over such a patch, half the tint will do.
    same_lamp: float = 0.04  # A pixel whose brightness changed by a smaller share is lit as before.
    same_tint: float = 3  # The same for its colour.
    least_table: float = 0.1  # The light can be judged from this share of the view.
    lit_alike: float = 0.2  # The lamp has not changed if this share of the view is.


@dataclass(frozen=True)
class BlobSettings:
    least: int = 8  # Fewer pixels are noise.
    most: int = 150  # Only the largest blobs are kept, which bounds the work on a frame.
    thin: float = 1.9  # A smaller half width is a sliver along an edge,
    longest: float = 25  # and so is an area of more squared half widths.
    thick: float = 4  # The half width of the thinnest arm.
    large_at_edge: float = 0.012  # The share of the view from which a blob may be an arm,
    large_anywhere: float = 0.07  # and the same away from the edge.
    edge: int = 4  # A blob that comes this near to the edge of the view reaches it.
    attached: int = 3  # Blobs under twice this apart are joined, as a hand may show in pieces.
    hole: float = 0.2  # An outline round so much unchanged view is a rim that has shifted.
    outline_error: float = 0.8  # Of the polygon that stands for a blob.
    margin: int = 3  # The light and the camera are judged this far from any blob.
    least_crisp: float = 0.06  # A small blob with a lesser share of crisp pixels is light.
    moving_share: float = 0.02  # A blob moves if this share of it does,
    least_moving: int = 3  # and this many pixels.
    drift_speed: float = 2  # In a swaying view a resting die moves fewer widths a second,
    drift_likeness: float = 0.92  # and correlates better with its last frame.


@dataclass(frozen=True)
class BackgroundSettings:
    small_rest: float = 0.06  # A small blob that has been still so long is background,
    finger_rest: float = 0.25  # or so long, if it may be a finger or is a large ghost.
    faint_rest: float = 1  # A large one with no novelty may be a faint hand for so long.
    arm_frames: int = 2  # An arm moves in so many frames as it comes in,
    longest_step: float = 0.15  # unless they are further apart than this.
    tick: float = 0.25  # How often slow changes are looked for.
    lasting_ticks: int = 6  # Light that looked the same at so many more ticks than not is too,
    arm_ticks: int = 16  # and what may be a resting arm after so many.
    lasting_reach: int = 16  # It looks the same if, within this distance,
    lasting_noise: int = 12  # no more pixels differ.
    most_of_view: float = 0.8  # A change that spans this share means that the camera moved.
    most_novel: float = 0.3  # If a larger share looks new, it may be a hand near the lens.
    unseen_hand: int = 20  # Fingers of the table's colour may reach so far beyond what shows.
    surroundings: int = 6  # A blob is compared with the background this far round it,
    least_ring: float = 0.05  # or with all of it, if that ring has a smaller share of its area,
    bins: tuple[int, ...] = (3, 21, 32, 32)  # by histograms of roughness, level and two tints.
    roughness: tuple[int, int] = (8, 24)  # Its steps, in levels across two pixels.
    as_common: float = 3  # A look that is more than so many times as common in it is its own.
    ghost: float = -0.15  # With less novelty, a blob is the place where something was,
    shifted: float = 0.12  # and with less than this, a large one is a pattern out of place,
    plain_arm: float = 0.4  # unless another has more than this.


@dataclass(frozen=True)
class CameraSettings:
    cell: int = 26  # The best corner of each such square is followed, so no object outvotes all.
    window: int = 11
    strength: float = 2e-5  # The least eigenvalue of a corner that stands out from noise.
    error: float = 7  # Mean levels of mismatch beyond which a corner is covered.
    least_shift: float = 0.15  # A corner that moved less held still.
    holding: float = 0.35  # The camera is still if this share of the corners held,
    agreeing: float = 0.4  # and has moved if this share agree on one shift,
    tolerance: float = 0.6  # to within this.
    firm: int = 10  # Fewer agreeing corners may all be on dice. Their shift must then
    better_fit: float = 0.75  # leave less than this share of the mismatch,
    fastest_sway: float = 70  # and be slower than this many pixels a second.
    least_better: int = 10  # A camera that stood still needs that fit, and these pixels more.
    all_covered: float = 0.85  # If more seems covered, the view was lost.
    steady_after: float = 1  # The camera counts as fixed when it has not moved for this long.
    rim_slope: float = 1.2  # Levels a pixel, once blurred, of an edge near the tray's outline.
    least_rim: float = 0.03  # With a smaller share of edges there, no move can be seen.
    rim_kept: float = 0.35  # The outline fits while this share of those edges stay in place.


@dataclass(frozen=True)
class PictureSettings:
    between: float = 0.12  # Dice that stop one after another share a picture.
    least_die: int = 25  # Beside an arm, a blob of fewer pixels is a piece of it.
    beside_arm: float = 0.3  # How often dice that touch an arm are looked for,
    after_flight: float = 1  # for so long after anything rolled.
    large_rest: float = 0.25  # A large thing that is still so long may be a heap of dice.
    longest_wait: float = 0.5  # Dice at rest are pictured after this, even if others roll on.
    spares: tuple[float, ...] = (0.09, 0.25, 0.45)  # Later ones, in case a die needs more votes.


FRAMES, CHANGE, BLOBS = FrameSettings(), ChangeSettings(), BlobSettings()
BACKGROUND, CAMERA, PICTURES = BackgroundSettings(), CameraSettings(), PictureSettings()
