"""Setting up the process as a quick and quiet Unix filter. This runs before numpy is imported."""

import contextlib
import gc
import io
import os
import signal
import sys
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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Freeing one large block tells glibc to reuse the memory of each block's arrays, not to map it anew.
    bytes(1 << 24)
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):  # stdout may be no pipe
            fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def leave(status: int) -> NoReturn:
    """Exit without taking the interpreter apart, which would be a tenth of a short run."""
    with contextlib.suppress(OSError):  # already reported
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)
