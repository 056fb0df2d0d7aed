"""Sharing the odds' matrix products among threads gains little, and on a busy machine takes many times as long."""

from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController

# Made at first use: it controls only the libraries that are loaded by then.
_controller = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager[object]:
    limited: AbstractContextManager[object] = _controller().limit(limits=1, user_api="blas")
    return limited
