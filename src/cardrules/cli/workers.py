"""The processes of ``--jobs`` and the cluster of ``--scheduler``."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from cardrules._extras import need
from cardrules.core.errors import CardRulesError, InvalidSetup

_MOST_ON_WINDOWS = 61


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    """A pool whose workers are gone as soon as the block is left, or this process dies."""
    others = set(multiprocessing.active_children())
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    with _Pool(count, initializer=_start_worker) as pool:
        try:
            yield pool
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            if isinstance(error, BrokenExecutor):
                message = "A worker process died. It may have been killed, or run out of memory."
                raise OSError(message) from error
            raise


class _Pool(ProcessPoolExecutor):
    def submit(self, *args: Any, **keywords: Any) -> Any:
        """Before Python 3.12, a pool that loses a worker crashes on any cancelled future."""
        future: Any = super().submit(*args, **keywords)
        future.cancel = lambda: False
        return future


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process answers Ctrl-C for all.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """A Dask cluster. Whatever goes wrong with it becomes one error."""
    distributed = need("distributed", "dask")
    with _without_logging():
        try:
            client = distributed.Client(address)
        except ValueError as error:
            raise InvalidSetup("bad-option", f"--scheduler is no address: {error}.") from error
        try:
            threading.Thread(target=_watch_workers, args=(client,), daemon=True).start()
            yield client.get_executor()
        except CardRulesError:
            raise
        except CancelledError as error:
            raise OSError(f"The cluster at {address} closed, or cancelled the work.") from error
        except Exception as error:
            message = f"The cluster at {address} failed. {type(error).__name__}: {error}"
            raise OSError(message) from error
        finally:
            client.close()


def _watch_workers(client: Any) -> None:
    """Dask waits for ever for a worker, as one may be on its way. Say so when that happens."""
    with suppress(Exception):  # The client has closed, and the main thread knows why.
        while client.nthreads():
            time.sleep(2)
        warnings.warn("The cluster has no workers. Waiting for one.", stacklevel=1)


@contextmanager
def _without_logging() -> Iterator[None]:
    """Dask logs a traceback for each failure, besides raising it."""
    level = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(level)
