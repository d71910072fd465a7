"""Runs one task in a forked process while this process continues."""

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def in_background(task: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Yields a function that waits for the result. If the child fails, the task reruns here to raise its error."""
    receiving, sending = os.pipe()
    if not (process := os.fork()):
        try:
            os.close(receiving)
            with open(sending, "wb") as pipe:
                pipe.write(pickle.dumps(task()))
        finally:
            os._exit(0)
    os.close(sending)
    try:
        with open(receiving, "rb") as answer:
            yield lambda: pickle.loads(data) if (data := answer.read()) else task()
    finally:
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
