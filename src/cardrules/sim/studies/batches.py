"""Work on many deals, in batches, here or on an executor."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from time import perf_counter
from typing import Any, TypeVar

from cardrules.core.errors import InvalidSetup, quote

T = TypeVar("T")

MOST_PENDING = 256
"""No more batches than this wait on an executor, so that memory stays flat."""
LARGEST_BATCH = 100
BATCH_SECONDS = 0.25
"""A batch that has begun can't be cancelled, so it should take no longer than this."""


def check_executor(executor: Any) -> None:
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        message = (
            "executor must be a concurrent.futures.Executor, such as ProcessPoolExecutor(2), "
            f"not {quote(executor)}."
        )
        raise InvalidSetup("bad-option", message)


def in_batches(
    work: Callable[[range], T], deals: int, executor: Executor | None, *, first: int = 0
) -> Generator[T, None, None]:
    """What `work` gives for each batch of deals, from the deal `first` on.

    The results come in order, so that the first failure is always the same one. Closing the
    generator cancels the rest.
    """
    largest = LARGEST_BATCH if executor is None else min(deals // MOST_PENDING + 1, LARGEST_BATCH)
    waiting, size = range(first, deals), 1
    pending: deque[tuple[Future[tuple[T, float]], range]] = deque()
    try:
        while waiting or pending:
            while executor is not None and waiting and len(pending) < MOST_PENDING:
                pending.append((executor.submit(_timed, work, waiting[:size]), waiting[:size]))
                waiting = waiting[size:]
            if pending:
                result, seconds = _result(*pending[0], work)
                pending.popleft()
            else:
                (result, seconds), waiting = _timed(work, waiting[:size]), waiting[size:]
            size = max(min(int(BATCH_SECONDS / max(seconds, 1e-6)), largest), 1)
            yield result
    finally:
        for future, _ in reversed(pending):  # From the back, so that no worker moves on to one.
            future.cancel()


def _result(
    future: Future[tuple[T, float]], batch: range, work: Callable[[range], T]
) -> tuple[T, float]:
    if type(future.exception()) is ValueError:
        # Dask gives this in place of a result whose worker died just after sending it.
        return _timed(work, batch)
    return future.result()


def _timed(work: Callable[[range], T], batch: range) -> tuple[T, float]:
    """The result, and the seconds that a deal took."""
    start = perf_counter()
    return work(batch), (perf_counter() - start) / len(batch)
