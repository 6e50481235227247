"""QR codes to put straight into a page."""

import segno
from markupsafe import Markup


def qr_svg(text: str) -> Markup:
    """It holds only squares, so nothing of `text` can reach the page as HTML."""
    return Markup(segno.make_qr(text).svg_inline(border=3, light="#fff", omitsize=True))
