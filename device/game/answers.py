"""An answer may name the step that its phone was showing, so two phones cannot both give it."""

from rules.table import Table, next_pending, progress, waiting


class StaleAnswerError(Exception):
    def __init__(self) -> None:
        super().__init__("Not counted: that has been answered already, or has changed.")


def check_step(table: Table, request: int | None, step: str | None) -> None:
    if step is None:
        return
    if not any(p.id == request and progress(table, p).token == step for p in waiting(table)):
        raise StaleAnswerError


def check_next(table: Table, request: int | None) -> None:
    """For a photo, which can only answer whatever is next."""
    pending = next_pending(table)
    if request is not None and request != (pending and pending.id):
        raise StaleAnswerError
