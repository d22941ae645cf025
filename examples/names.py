#!/usr/bin/env python3
"""Counts by name the events that a filter picks, through ctypes.

    ./names.py 'cpu == 1' data/demo
"""

import ctypes
import os
import sys
from collections import Counter
from contextlib import ExitStack
from ctypes import POINTER, c_char_p, c_int, c_int64, c_uint32, c_void_p
from typing import Any

TIME_MIN, TIME_MAX = -(2**63), 2**63 - 1
NO_DEADLINE = 2**63 - 1
REQUEST_PLAIN = 0


class GError(ctypes.Structure):
    _fields_ = [("domain", c_uint32), ("code", c_int), ("message", c_char_p)]


class Range(ctypes.Structure):
    _fields_ = [("begin", c_int64), ("end", c_int64)]


class TracewalkError(Exception):
    pass


EventFunc = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)
ErrorOut = POINTER(POINTER(GError))
library = ctypes.CDLL("libtracewalk.so.0")


def declare(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *arguments)((name, library))


error_free = declare("g_error_free", None, POINTER(GError))
traceset_open = declare("tw_traceset_open", c_void_p, POINTER(c_char_p), ErrorOut)
traceset_free = declare("tw_traceset_free", None, c_void_p)
query_new = declare("tw_query_new", c_void_p, c_void_p, c_void_p, c_char_p, ErrorOut)
query_unref = declare("tw_query_unref", None, c_void_p)
traceset_request = declare(
    "tw_traceset_request", c_void_p, c_void_p, Range, c_void_p, c_int, EventFunc, c_void_p, c_void_p, ErrorOut
)
request_free = declare("tw_request_free", None, c_void_p)
traceset_process = declare("tw_traceset_process", c_int, c_void_p, c_int64)
event_name = declare("tw_event_name", c_char_p, c_void_p)


def make(stack: ExitStack, new: Any, free: Any, *arguments: Any) -> int:
    """Calls a function that gives a handle or an error. The stack frees the handle."""
    error = POINTER(GError)()
    handle: int | None = new(*arguments, ctypes.byref(error))
    if handle is None:
        message = error.contents.message.decode(errors="replace")
        error_free(error)
        raise TracewalkError(message)
    stack.callback(free, handle)
    return handle


def count_names(expression: str, paths: list[str]) -> Counter[str]:
    counts: Counter[str] = Counter()

    def hear(_request: int, event: int, _data: None) -> None:
        counts[event_name(event).decode(errors="replace")] += 1

    callback = EventFunc(hear)  # It must outlive the request.
    c_paths = (c_char_p * (len(paths) + 1))(*map(os.fsencode, paths), None)
    with ExitStack() as stack:
        traceset = make(stack, traceset_open, traceset_free, c_paths)
        query = make(stack, query_new, query_unref, traceset, None, expression.encode())
        always = Range(TIME_MIN, TIME_MAX)
        make(stack, traceset_request, request_free, traceset, always, query, REQUEST_PLAIN, callback, None, None)
        traceset_process(traceset, NO_DEADLINE)
    return counts


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit("usage: names.py FILTER TRACE...")
    try:
        for name, count in count_names(sys.argv[1], sys.argv[2:]).most_common():
            print(count, name)
    except TracewalkError as error:
        sys.exit(f"names.py: {error}")


if __name__ == "__main__":
    main()
