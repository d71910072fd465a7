"""Does one task on another processor while this process goes on."""

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def in_background(task: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Gives a function that waits for the result. A task that fails there is run again here, to raise its error."""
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
