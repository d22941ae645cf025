#!/usr/bin/env python3
"""Measures tracewalk on generated traces. tracewalk-performance(7) gives the method."""
import argparse
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import group_formats
import group_live
import group_memory
import group_open
import group_scans
import group_session
import group_states
from commands import output_of, say
from measure import Bench
from rows import Row, attempt
from traces import KERNEL, SHAPES, Shape


@dataclass(frozen=True)
class Group:
    rows: Callable[[Bench], Iterator[Row]]
    is_for_kernel_only: bool = False
    format: str = "ctf"

    def suits(self, shape: Shape) -> bool:
        return shape.format == self.format and (shape is KERNEL or not self.is_for_kernel_only)


# In the order in which they run: later ones use the cache that `session` leaves.
GROUPS = {
    "answers": Group(group_scans.measure_answers),
    "walk": Group(group_scans.measure_walk),
    "print": Group(group_scans.measure_print),
    "count": Group(group_scans.measure_count),
    "open": Group(group_open.measure_open),
    "indexing": Group(group_session.measure_indexing),
    "session": Group(group_session.measure_session),
    "commands": Group(group_memory.measure_commands),
    "views": Group(group_memory.measure_views),
    "limit": Group(group_memory.measure_limit),
    "cold": Group(group_open.measure_cold),
    "states": Group(group_states.measure_states, is_for_kernel_only=True),
    "many-threads": Group(group_states.measure_many_threads, is_for_kernel_only=True),
    "log": Group(group_formats.measure_log, format="log"),
    "ftrace": Group(group_formats.measure_ftrace, format="ftrace"),
    "live-rate": Group(group_live.measure_rate, format="live"),
    "live-delay": Group(group_live.measure_delay, format="live"),
    "live-keep": Group(group_live.measure_keep, format="live"),
}
SIZES = [100 * 10**6, 10**9, 10 * 10**9]
UNITS = {"": 1, "KB": 10**3, "MB": 10**6, "GB": 10**9, "KIB": 2**10, "MIB": 2**20, "GIB": 2**30}


def print_heading(has_peer: bool) -> None:
    processors = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [os.uname().machine]
    print(f"{len(os.sched_getaffinity(0))} x {processors[0]}, load {os.getloadavg()[0]:.1f}", flush=True)
    if has_peer and shutil.which("babeltrace2"):
        print(output_of("babeltrace2", "--version").splitlines()[0], flush=True)


def one_of(names: Collection[str], text: str) -> str:
    if text not in names:
        raise argparse.ArgumentTypeError(f"'{text}' is none of {', '.join(names)}")
    return text


def byte_count(text: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([A-Z]*)", text.upper())
    if not match or match[2] not in UNITS:
        raise argparse.ArgumentTypeError(f"'{text}' is not a size such as 50MB or 1GiB")
    return round(float(match[1]) * UNITS[match[2]])


def whole_number(least: int, text: str) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {least} up")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    def positive(text: str) -> int:
        return whole_number(1, text)

    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("groups", type=lambda text: one_of(GROUPS, text), nargs="*", metavar="GROUP",
        help=f"{', '.join(GROUPS)} (all)")
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    add("--shapes", type=lambda text: [one_of(SHAPES, name) for name in text.split(",")], default=list(SHAPES),
        metavar="NAME,...", help=f"{', '.join(SHAPES)} (all)")
    add("--sizes", type=lambda text: [byte_count(size) for size in text.split(",")], metavar="SIZE,...",
        help="of the generated traces (100MB,1GB; for kernel also 10GB)")
    add("--threads", type=positive, default=500, metavar="N", help="in a trace (%(default)s)")
    add("--runs", type=positive, default=3, metavar="N", help="of each measurement (%(default)s)")
    add("--peer-runs", type=lambda text: whole_number(0, text), default=1, metavar="N",
        help="of babeltrace2 and trace-cmd, or 0 to leave them out (%(default)s)")
    add("--patience", type=positive, default=1800, metavar="SECONDS",
        help="for the browser's background work (%(default)s)")
    add("--traces", type=Path, metavar="FOLDER", help="where to keep traces (build/bench-traces)")
    return parser.parse_args()


def sizes_of(shape: Shape, asked: list[int] | None) -> list[int]:
    if shape.archive and not shape.archive.exists():
        say(f"skipping {shape.name}: there is no {shape.archive}")
        return []
    if shape.generated_as:
        return asked or (SIZES if shape is KERNEL else SIZES[:-1])
    return [0]  # A recording has the size that it has.


def rows_of(bench: Bench, groups: list[str]) -> Iterator[Row]:
    if bench.shape.format == "live":
        print("\nlive: an lttng-ust program, through lttng-relayd", flush=True)
    else:
        print(f"\n{bench.shape.name}: {bench.trace.size / 1e6:,.0f} MB, {bench.trace.events:,} events", flush=True)
    for name in groups:
        yield from attempt(name, lambda: GROUPS[name].rows(bench))


def main() -> int:
    arguments = parse_arguments()
    print_heading(arguments.peer_runs > 0)
    all_met = True
    for shape in (SHAPES[name] for name in arguments.shapes):
        groups = [name for name, group in GROUPS.items() if name in (arguments.groups or GROUPS) and group.suits(shape)]
        for size in sizes_of(shape, arguments.sizes) if groups else []:
            with tempfile.TemporaryDirectory() as scratch:
                bench = Bench(arguments.build, arguments.traces or arguments.build / "bench-traces", shape, size,
                              arguments.threads, arguments.runs, arguments.peer_runs, arguments.patience,
                              Path(scratch, "cache"))
                for row in attempt(shape.name, lambda: rows_of(bench, groups)):
                    print(row, flush=True)
                    all_met &= row.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
