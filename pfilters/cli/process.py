"""Setting up the process as a quick and quiet Unix filter. This runs before numpy is imported."""

import contextlib
import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from pfilters.core.cores import use_cores

_PIPE_BYTES = 1 << 20


def prepare() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The matrices are small, so BLAS threads would only take cores from the other stages of a pipeline.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "linux":  # elsewhere, system libraries may not survive a fork
        use_cores(len(os.sched_getaffinity(0)))
    gc.set_threshold(200_000)
    _replace_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Freeing one large block tells glibc to reuse the memory of each block's arrays, not to map it anew.
    bytes(1 << 24)
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):  # stdout may be no pipe
            fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def _replace_closed_streams() -> None:
    """Python has None for a closed stream. One that is open the wrong way fails as any unusable file does."""
    for name, mode, flags in ("stdin", "r", os.O_WRONLY), ("stdout", "w", os.O_RDONLY), ("stderr", "w", os.O_WRONLY):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))


def run_and_leave(command: Callable[[], int]) -> NoReturn:
    """Exit without taking the interpreter apart, which would be a tenth of a short run."""
    status = 0
    try:
        try:
            status = command()
        except SystemExit as stop:  # after --help, or bad options
            status = int(stop.code or 0)
        sys.stdout.flush()
    except OSError as error:
        with contextlib.suppress(OSError):
            sys.stderr.write("" if status else f"pfilters: stdout: {error.strerror}\n")
        status = status or 1
    with contextlib.suppress(OSError):
        sys.stderr.flush()
    os._exit(status)
