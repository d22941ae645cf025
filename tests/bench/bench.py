#!/usr/bin/env python3
"""Measures tracewalk on generated traces. tracewalk-performance(7) gives the method."""
import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

import group_browser
import group_states
import group_walk
from browser import Failure
from measure import Bench, Row, say

# A group of rows is a module, and a line here.
GROUPS: dict[str, Callable[[Bench], list[Row]]] = {
    "walk": group_walk.measure,
    "browser": group_browser.measure,
    "states": group_states.measure,
    "many-threads": group_states.measure_many_threads,
}
UNITS = {"": 1, "KB": 10**3, "MB": 10**6, "GB": 10**9, "KIB": 2**10, "MIB": 2**20, "GIB": 2**30}


def print_heading() -> None:
    processors = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [os.uname().machine]
    print(f"{len(os.sched_getaffinity(0))} x {processors[0]}, load {os.getloadavg()[0]:.1f}", flush=True)


def print_group(name: str, rows: list[Row]) -> None:
    print(f"\n{name:<30}{'Result':<42}Target")
    for row in rows:
        verdict = "met" if row.met else "MISSED"
        print(f"  {row.work:<28}{row.result:<42}{row.target:<10}{verdict if row.target else ''}".rstrip(), flush=True)


def group_name(text: str) -> str:
    if text not in GROUPS:
        raise argparse.ArgumentTypeError(f"'{text}' is none of {', '.join(GROUPS)}")
    return text


def byte_count(text: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([A-Z]*)", text.upper())
    if not match or match[2] not in UNITS:
        raise argparse.ArgumentTypeError(f"'{text}' is not a size such as 50MB or 1GiB")
    return round(float(match[1]) * UNITS[match[2]])


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("groups", type=group_name, nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)} (all)")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--size", type=byte_count, default="1GiB", help="of the trace (%(default)s)")
    parser.add_argument("--shape", default="kernel", help="of the trace (%(default)s)")
    parser.add_argument("--threads", type=positive, default=500, help="in the trace (%(default)s)")
    parser.add_argument("--index", action="store_true", help="give the trace .idx files")
    parser.add_argument("--runs", type=positive, default=3, help="of each measurement (%(default)s)")
    parser.add_argument("--traces", type=Path, metavar="FOLDER", help="where to keep traces (build/bench-traces)")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    bench = Bench(arguments.build, arguments.traces or arguments.build / "bench-traces", arguments.shape,
                  arguments.size, arguments.threads, arguments.index, arguments.runs)
    print_heading()
    all_met = True
    for name in arguments.groups or GROUPS:
        try:
            rows = GROUPS[name](bench)
        except (Failure, OSError) as failure:
            say(f"{name}: {failure}")
            all_met = False
            continue
        print_group(name, rows)
        all_met &= all(row.met for row in rows)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
