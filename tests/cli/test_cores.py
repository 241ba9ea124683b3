"""Many cores give the bytes that one gives."""

import os
import time

import pytest

from pfilters.core import cores

SOURCES = "source\ttext\n" + "".join(
    f"{n}\t{'the cat sat on a mat' if n % 3 else 'a' * n or '{?}'}\n" for n in range(12)
)


@pytest.fixture
def forking(monkeypatch):
    monkeypatch.setattr(cores, "WORTH_FORKING", 0)
    yield lambda: cores.use_cores(3)
    cores.use_cores(1)


@pytest.mark.parametrize("pipeline", ["svd-split", "vowels", "word-classes | deptree"])
def test_output_messages_and_status_are_the_same(run, forking, pipeline):
    alone = run(pipeline, SOURCES)
    forking()
    assert run(pipeline, SOURCES) == alone
    assert (alone.status, len(set(alone.column("source"))) >= 8) == (1, True)


def test_other_processes_do_the_work_and_the_order_is_kept(forking):
    forking()
    numbers, processes = zip(
        *cores.on_all_cores(lambda n: (time.sleep(0.01 * (n % 2)) or n, os.getpid()), range(9)), strict=True
    )
    assert numbers == tuple(range(9))
    assert os.getpid() not in processes
