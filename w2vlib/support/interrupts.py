"""Keeps Interrupt away from work that must not be left half done."""

import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

Result = TypeVar("Result")


def shielded(function: Callable[[], Result]) -> Result:
    """Return `function()`. An Interrupt ends the wait at once, and lets the function finish.

    Python interrupts only its main thread, so an import or a compilation is safe in another.
    """
    pool = ThreadPoolExecutor(1)
    job = pool.submit(function)
    pool.shutdown(wait=False)
    if gc.isenabled():  # such work makes many objects, and looking for garbage takes a fifth of it
        gc.disable()
        job.add_done_callback(lambda _: gc.enable())
    while not job.done():
        wait([job], timeout=0.05)  # on Windows, an endless wait cannot be interrupted
    return job.result()
