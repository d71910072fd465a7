"""Spreads files over forked workers. A worker that dies loses only the file that it was working on.

`concurrent.futures` makes a run of one rule a sixth slower, so it serves only where there is no `fork`.
"""

import mmap
import os
import pickle
import selectors
import signal
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import NoReturn

from codemods.engine.outcome import WORKER_DIED, Outcome, Work

_FILES_WORTH_A_WORKER = 16
_NUMBER = struct.Struct("i")
_TICKET = struct.Struct("2I")
_NO_FILE = _NUMBER.pack(-1)
_BATCHES_PER_WORKER = 128  # Their tickets fit in any pipe's buffer.


def map_files(work: Work, paths: Sequence[str], jobs: int, prepare: Callable[[], Work] | None) -> Iterator[Outcome]:
    """Yields each path's outcome, in any order. `prepare` rebuilds `work` in a process that was not forked."""
    jobs = min(jobs, len(paths) // _FILES_WORTH_A_WORKER)
    if jobs > 1 and hasattr(os, "fork"):
        return _map_in_forks(work, paths, jobs)
    if jobs > 1 and prepare:
        from codemods.engine.pool import map_in_pool

        return map_in_pool(prepare, paths, jobs)
    return map(work, paths)


def _map_in_forks(work: Work, paths: Sequence[str], jobs: int) -> Iterator[Outcome]:
    left = dict.fromkeys(paths)
    while left:
        before = len(left)
        for outcome in _round(work, list(left), jobs):
            del left[outcome.path]
            yield outcome
        if len(left) == before:
            yield from (Outcome(path, failure="no worker process could start on it") for path in left)
            return


def _round(work: Work, paths: list[str], jobs: int) -> Iterator[Outcome]:
    """Runs until every worker has ended."""
    size = -(-len(paths) // (jobs * _BATCHES_PER_WORKER))
    batches = [range(first, min(first + size, len(paths))) for first in range(0, len(paths), size)]
    # Neighbouring files share facts, so each worker takes its own stretch of paths before it steals from the others.
    queues = [_queue(batches[job * len(batches) // jobs : (job + 1) * len(batches) // jobs]) for job in range(jobs)]
    workers: list[_Worker] = []
    with selectors.DefaultSelector() as selector:
        try:
            for job in range(jobs):
                workers.append(_Worker(work, paths, queues[job:] + queues[:job]))
                selector.register(workers[-1].pipe, selectors.EVENT_READ, workers[-1])
            while selector.get_map():
                for key, _ in selector.select():
                    yield from key.data.receive()
                    if key.data.has_ended:
                        selector.unregister(key.fd)
        finally:
            for queue in queues:
                os.close(queue)
            for worker in workers:
                worker.stop()


def _queue(batches: list[range]) -> int:
    """A pipe that holds one ticket for each batch. Exactly one worker reads each ticket."""
    queue, dispenser = os.pipe()
    os.write(dispenser, b"".join(_TICKET.pack(batch.start, batch.stop) for batch in batches))
    os.close(dispenser)
    return queue


class _Worker:
    """A forked process. It buffers its outcomes, so shared memory records which file it is working on."""

    def __init__(self, work: Work, paths: list[str], queues: list[int]) -> None:
        self._paths = paths
        self._in_hand = mmap.mmap(-1, _NUMBER.size)
        self._in_hand[:] = _NO_FILE
        self.pipe, sending = os.pipe()
        self._process = os.fork()
        if not self._process:
            os.close(self.pipe)
            self._serve(work, queues, sending)
        os.close(sending)
        self._received = bytearray()
        self.has_ended = False

    def _serve(self, work: Work, queues: list[int], sending: int) -> NoReturn:
        try:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            with open(sending, "wb") as pipe:
                for queue in queues:
                    while ticket := os.read(queue, _TICKET.size):
                        for index in range(*_TICKET.unpack(ticket)):
                            self._in_hand[:] = _NUMBER.pack(index)
                            data = pickle.dumps(work(self._paths[index]))
                            self._in_hand[:] = _NO_FILE
                            pipe.write(_NUMBER.pack(len(data)) + data)
        finally:
            os._exit(0)

    def receive(self) -> Iterator[Outcome]:
        data, received = os.read(self.pipe, 1 << 20), self._received
        received += data
        while len(received) >= _NUMBER.size <= len(received) - (size := _NUMBER.unpack_from(received)[0]):
            yield pickle.loads(received[_NUMBER.size : _NUMBER.size + size])
            del received[: _NUMBER.size + size]
        self.has_ended = not data
        if self.has_ended and self._in_hand[:] != _NO_FILE:
            path = self._paths[_NUMBER.unpack(self._in_hand)[0]]
            yield Outcome(path, failure=WORKER_DIED)

    def stop(self) -> None:
        os.close(self.pipe)
        os.kill(self._process, signal.SIGKILL)
        os.waitpid(self._process, 0)
