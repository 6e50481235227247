"""Parts of a view that are rendered again only when what they show has changed."""

from collections.abc import Callable, Hashable


class Fragments:
    """For one view. A template wraps a part in `{% call unchanged(name, inputs) %}`."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, str]] = {}

    def for_one_render(self) -> Callable[[Hashable, object, Callable[[], str]], str]:
        """What that render does not ask for is forgotten."""
        earlier, kept = self._kept, dict[Hashable, tuple[object, str]]()
        self._kept = kept

        def unchanged(name: Hashable, inputs: object, caller: Callable[[], str]) -> str:
            known = earlier.get(name)
            kept[name] = known if known and known[0] == inputs else (inputs, caller())
            return kept[name][1]

        return unchanged
