"""While the user waits for long work: a bar to watch, and an Interrupt that does no harm."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from tqdm import tqdm


def progress_bar(total: float, label: str, unit: str, show: bool = True) -> Any:
    """Return a tqdm bar that appears only if the work takes over half a second."""
    file = sys.stdout if "ipykernel" in sys.modules else None  # Jupyter paints stderr as a warning
    return tqdm(
        total=total, desc=label, unit=unit, unit_scale=True, delay=0.5, disable=not show, file=file
    )


def shielded(function: Callable[[], Any]) -> Any:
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
