import time

# SQLite has one writer, and those who wait for it look again every 25 ms at first.
_TURN, _PAUSE = 0.1, 0.03


class Pacer:
    """Has a long series of transactions leave gaps in which annotators' saves get through."""

    def __init__(self) -> None:
        self._since = time.monotonic()

    def give_way(self) -> None:
        if time.monotonic() - self._since > _TURN:
            time.sleep(_PAUSE)
            self._since = time.monotonic()
