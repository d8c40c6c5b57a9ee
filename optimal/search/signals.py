"""Telling compiled code to return: on every thread for good, or on one when its time is up."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ..tables.layout import Array
from .kernel.layout import RUNNING, STOPPED

TICK = 0.02  # Seconds between looks at the clock.


class Signals:
    """A signal for each thread. It is cleared only between that thread's calls."""

    def __init__(self) -> None:
        self.stopped = threading.Event()
        self._lock, self._local = threading.Lock(), threading.local()
        self._signals: list[Array] = []
        self._due: list[float] = []
        self._unhurried: set[int] = set()
        self._is_watching = False

    def own(self) -> Array:
        return self._signals[self._place()]

    def seconds_left(self) -> float:
        return self._due[self._place()] - time.monotonic()

    def stop(self) -> None:
        with self._lock:
            self.stopped.set()
            for signal in self._signals:
                signal[0] = signal[0] or STOPPED

    def hurry(self) -> None:
        """End the slices that are running now, if they allow that."""
        with self._lock:
            for place, due in enumerate(self._due):
                if due < math.inf and place not in self._unhurried:
                    self._due[place] = 0

    @contextmanager
    def slice(self, seconds: float, can_hurry: bool = True) -> Iterator[None]:
        """Set this thread's signal after so many seconds, until the block ends. Slices nest."""
        place = self._place()
        outer = self._due[place]
        with self._lock:
            self._due[place] = min(outer, time.monotonic() + seconds)
            if not can_hurry:
                self._unhurried.add(place)
            if not self._is_watching:
                self._is_watching = True
                threading.Thread(target=self._watch, name="lexact-clock", daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                self._due[place] = outer
                self._unhurried.discard(place)
                self._signals[place][0] = self._resting()

    def _resting(self) -> int:
        return STOPPED if self.stopped.is_set() else RUNNING

    def _place(self) -> int:
        if not hasattr(self._local, "place"):
            with self._lock:
                self._local.place = len(self._signals)
                self._signals.append(np.array([self._resting()], np.int64))
                self._due.append(math.inf)
        return int(self._local.place)

    def _watch(self) -> None:
        while not self.stopped.wait(TICK):
            with self._lock:
                for signal, due in zip(self._signals, self._due, strict=True):
                    if time.monotonic() >= due:
                        signal[0] = signal[0] or STOPPED
