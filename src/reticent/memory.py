"""Results kept in memory between checks of one draft, so that only what changed is read again.

Nothing is kept unless a caller, such as the editor, opens a memory.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
_ENTRIES = 8000


class Memory:
    def __init__(self) -> None:
        self._kept: OrderedDict[bytes, Any] = OrderedDict()
        self._lock = threading.Lock()

    @contextmanager
    def opened(self) -> Iterator[None]:
        token = _open.set(self)
        try:
            yield
        finally:
            _open.reset(token)

    def recall(self, key: Any, make: Callable[[], T]) -> T:
        digest = hashlib.blake2b(ascii(key).encode(), digest_size=16).digest()
        with self._lock:
            kept = self._kept.pop(digest, None)
        value = make() if kept is None else kept
        with self._lock:
            self._kept[digest] = value
            if len(self._kept) > _ENTRIES:
                self._kept.popitem(last=False)
        return value


_open: ContextVar[Memory | None] = ContextVar("memory", default=None)


def is_open() -> bool:
    return _open.get() is not None


def recalled(key: Any, make: Callable[[], T]) -> T:
    """`key` holds all that the result depends on, and the result is never changed."""
    memory = _open.get()
    return memory.recall(key, make) if memory else make()
