"""Spreads files over workers on a system that has no `fork`. Each starts afresh, and prepares the work for itself."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from threading import Thread

from codemods.engine.outcome import WORKER_DIED, Outcome, Work

_BATCHES_PER_WORKER = 16
_MOST_WORKERS = 61  # Windows can wait on no more.
_work: Work


def map_in_pool(prepare: Callable[[], Work], paths: Sequence[str], jobs: int) -> Iterator[Outcome]:
    """`prepare` is pickled. A dying worker breaks the pool, so a single worker then finds the file that killed it."""
    left = dict.fromkeys(paths)

    def attempt(workers: int, batch_size: int) -> Iterator[Outcome]:
        with suppress(BrokenExecutor):
            for outcome in _map(prepare, list(left), workers, batch_size):
                del left[outcome.path]
                yield outcome

    while left:
        yield from attempt(min(jobs, _MOST_WORKERS), len(left) // (jobs * _BATCHES_PER_WORKER) + 1)
        if left:
            yield from attempt(1, 1)
        if left:
            del left[fatal := next(iter(left))]
            yield Outcome(fatal, failure=WORKER_DIED)


def _map(prepare: Callable[[], Work], paths: list[str], workers: int, batch_size: int) -> Iterator[Outcome]:
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (prepare,))
    try:
        yield from pool.map(_do, paths, chunksize=batch_size)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(prepare: Callable[[], Work]) -> None:
    global _work
    gc.disable()  # `Rewriting` picks the moments to collect.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_parent, daemon=True).start()
    _work = prepare()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(path: str) -> Outcome:
    return _work(path)
