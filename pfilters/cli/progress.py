"""A progress bar on stderr, on a terminal only, and only once the work has taken a while."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 1.0


class ProgressBar:
    def __init__(self) -> None:
        self._due = time.monotonic() + QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._bar: Progress | None = None

    def show(self, description: str, fraction: float | None) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + 0.1
        if self._bar is None:
            self._bar = _start()
        self._bar.update(self._bar.task_ids[0], description=description, completed=fraction or 0)
        self._bar.tasks[0].total = None if fraction is None else 1
        self._bar.refresh()

    def clear(self) -> None:
        """Take the bar away, before something else is written to the terminal."""
        if self._bar is not None:
            self._bar.stop()
            self._bar, self._due = None, time.monotonic() + QUIET_SECONDS


def _start() -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False)
    bar.add_task("")
    bar.start()
    bar.console.show_cursor()  # another stage's failure may end this one before it can tidy up
    return bar
