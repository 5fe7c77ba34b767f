"""Holds off the garbage collector while a long text is read in one piece.

From Python 3.12 it waits by itself until compiled code returns. Before that, it walks the growing
value again and again, for up to half of the time, though a parse makes no cycle for it to find.
The switch is the whole process's, so it is left alone if another thread could notice.
"""

from __future__ import annotations

import gc
import sys
import threading
from typing import Final

from streamparse.build import COMPILED

_INTERRUPTS: Final = COMPILED and sys.version_info < (3, 12)
_LONG: Final = 10_000  # characters


def pause_for(size: int) -> bool:
    """True if the collector was stopped, and must be let to `resume`."""
    if not _INTERRUPTS or size < _LONG or not gc.isenabled() or threading.active_count() > 1:
        return False
    gc.disable()
    return True


def resume() -> None:
    gc.enable()
