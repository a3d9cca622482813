"""Keeps the server's size close to the memory that it uses."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
_LARGE_BLOCK = 4 * 2**20


def return_large_blocks() -> None:
    """Left to itself, glibc keeps freed arrays of up to 32 MB: 100 MB of them for a large table."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        libc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_BLOCK)
        libc.malloc_trim(0)  # What earlier visitors' pictures left behind.
