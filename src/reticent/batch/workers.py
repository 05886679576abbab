"""Where tasks run: here, in a process for each core, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any

from reticent import networks
from reticent.batch.tasks import Outcome, Task, perform
from reticent.errors import InputError, Unfinished

Done = tuple[int, list[Outcome]]
Finishing = Generator[Done, None, None]  # Closing it stops the workers.
_AHEAD = 3  # Tasks under way for each worker. More would only hold more text in memory.
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")
_CONNECTING_SECONDS = 10


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_this_machine(tasks: Iterable[Task], jobs: int | None) -> Finishing:
    """In any order. A lone task stays in this process, whose networks then use the cores."""
    tasks, jobs = iter(tasks), jobs or cores()
    first = list(islice(tasks, jobs))
    if len(first) < 2:
        yield from map(perform, chain(first, tasks))
        return
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(len(first), context, initializer=_become_worker)
    try:
        with _one_thread_each():
            yield from _as_done(
                lambda task: pool.submit(perform, task), chain(first, tasks), lambda: len(first)
            )
    except BrokenProcessPool:
        raise Unfinished("A worker was killed, perhaps for memory. Try a lower --jobs.") from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for process in multiprocessing.active_children():
            process.terminate()


def on_cluster(tasks: Iterable[Task], address: str, say: Callable[[str], None]) -> Finishing:
    """The scheduler gives a lost worker's tasks to another."""
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            say(f"The scheduler at {address} has no workers yet. Waiting for one.")
        submit = partial(client.get_executor(pure=False).submit, _perform_on_cluster)
        try:
            yield from _as_done(submit, tasks, lambda: max(1, sum(client.nthreads().values())))
        except InputError:
            raise
        except KilledWorker:
            raise Unfinished("One task ended several workers. Give them more memory.") from None
        except Exception as error:  # A lost scheduler shows as any of several unrelated errors.
            raise Unfinished(f"The cluster failed ({type(error).__name__}).") from None


def _perform_on_cluster(task: Task) -> Done:
    networks.threads = 1  # Dask runs a task on each core.
    return perform(task)


def _as_done(
    submit: Callable[[Task], "Future[Any]"], tasks: Iterable[Task], workers: Callable[[], int]
) -> Iterator[Done]:
    tasks, running = iter(tasks), set[Future[Done]]()
    while True:
        running.update(map(submit, islice(tasks, max(0, _AHEAD * workers() - len(running)))))
        if not running:
            return
        done, running = wait(running, timeout=5, return_when=FIRST_COMPLETED)
        yield from (future.result() for future in done)


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """The libraries read these as a worker starts."""
    added = [name for name in _ONE_THREAD if name not in os.environ]
    os.environ.update(dict.fromkeys(added, "1"))
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


def _become_worker() -> None:
    networks.threads = 1
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what an interruption means.

    def end_with_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_the_parent, daemon=True).start()
