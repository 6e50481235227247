"""A strategy that spoils one value somewhere in a JSON document."""

from hypothesis import strategies as st

_PLAIN = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=50)
_ANY = (
    _PLAIN | st.lists(_PLAIN, max_size=3) | st.dictionaries(st.text(max_size=3), _PLAIN, max_size=2)
)


@st.composite
def damaged(draw, content):
    if not content or not isinstance(content, dict | list) or draw(st.integers(0, 7)) == 7:
        return draw(_ANY)
    copy = content.copy()
    key = draw(st.sampled_from(list(content if isinstance(content, dict) else range(len(content)))))
    copy[key] = draw(damaged(content[key]))
    return copy
