"""Independent work on every core. The answers, and their order, are the same on one core as on many.

The commands' runner turns this on. The library alone never forks, as that is unsafe in a program with threads.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

WORTH_FORKING = 0.05  # seconds of work
BATCHES_PER_CORE = 16

_cores = 1
_work: Callable[[int], Any] | None = None  # a forked worker inherits it, so nothing but answers is pickled
is_worker = False


def use_cores(number: int) -> None:
    global _cores
    _cores = number


def on_all_cores(function: Callable[[T], R], items: Sequence[T], warm_up: bool = False) -> Iterator[R]:
    """As `map`. What `function` changes may be lost, and what it returns must be picklable.

    With `warm_up`, the first items run here, so that a small job never forks and a large one shares what they cached.
    """
    done, start = 0, time.perf_counter()
    while done < len(items):
        if _cores > 1 and len(items) - done > 1 and not (warm_up and time.perf_counter() - start < WORTH_FORKING):
            yield from _forked(lambda number: function(items[number]), range(done, len(items)))
            return
        yield function(items[done])
        done += 1


def even_spans(size: int, longest: int) -> list[tuple[int, int]]:
    """The starts and ends of equal parts: one, or an even number, so that two cores finish together."""
    number = 1 if size <= longest else 2 * -(-size // (2 * longest))
    return [(size * n // number, size * (n + 1) // number) for n in range(number)]


def _forked(work: Callable[[int], R], numbers: range) -> Iterator[R]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    global _work
    _work, workers = work, min(_cores, len(numbers))
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker)
    try:
        yield from pool.map(_run, numbers, chunksize=max(1, len(numbers) // (workers * BATCHES_PER_CORE)))
    except BrokenExecutor:
        raise MemoryError from None  # the usual reason that a worker is killed
    finally:
        pool.shutdown(cancel_futures=True)
        _work = None


def _start_worker() -> None:
    import multiprocessing
    import threading

    def end_with_parent(parent: Any) -> None:  # a closed pipe or Ctrl-C ends it without warning
        parent.join()
        os._exit(1)

    global is_worker, _cores
    is_worker, _cores = True, 1
    threading.Thread(target=end_with_parent, args=[multiprocessing.parent_process()], daemon=True).start()


def _run(number: int) -> Any:
    assert _work
    return _work(number)
