"""Spreads files over worker processes."""

import os
import signal
from collections.abc import Callable, Sequence

from codemods.engine.failure import Failure
from codemods.engine.rewrite import Outcome

Work = Callable[[str], Outcome]

_FILES_WORTH_A_WORKER = 24
_work: Work


def map_files(work: Work, paths: Sequence[str], jobs: int) -> list[Outcome]:
    jobs = min(jobs, len(paths) // _FILES_WORTH_A_WORKER)
    if jobs < 2 or not hasattr(os, "fork"):
        return [work(path) for path in paths]

    # These imports would be a fifth of a one-file run.
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(jobs, get_context("fork"), _adopt, (work,))
    try:
        return list(pool.map(_do, paths, chunksize=8))
    except BrokenProcessPool:
        raise Failure("a worker process died, and nothing was written") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _adopt(work: Work) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _do(path: str) -> Outcome:
    return _work(path)
