"""The first screen and moving about, with no cache: from the page cache, and from the disk."""
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from statistics import median

from browser import Browser
from commands import Failure, cost_of, output_of
from group_scans import walk_command, walk_costs
from measure import Bench
from rows import Row, attempt, latency_row, median_seconds
from sights import can_jump, cursor, selects

JUMP_PERCENTS = (73, 12, 41, 88, 57)
BASE_SIZE = 100 * 10**6
MOST_FIRST_SCREEN_SECONDS = 0.1
MOST_SECONDS_WITH_FEW_FILES = 1
MOST_FIRST_SCREEN_BYTES = 16 * 10**6
MOST_MOVE_SECONDS = 0.01
MOST_SLOWDOWN = 2
END, PAGE_UP = "G", "\x02"


@cache
def jump_targets(bench: Bench) -> dict[int, int]:
    """The time of the event on which each jump must land."""
    targets = {}
    for percent in JUMP_PERCENTS:
        command = bench.command("print", "--format=json", f"--begin={percent}%", "--limit=1")
        targets[percent] = json.loads(output_of(*command, cache=bench.kept_cache))["time_ns"]
        if not bench.trace.time_at(percent) - 1 <= targets[percent] < bench.trace.time_at(percent + 1):
            raise Failure(f"{percent}% is {bench.trace.time_at(percent)}, but tracewalk goes to {targets[percent]}")
    return targets


def seconds_to_jump(bench: Bench, browser: Browser, percent: int) -> float:
    return browser.seconds_to_enter(f":goto {percent}%", selects(jump_targets(bench)[percent]))


def time_moves(bench: Bench, browser: Browser) -> dict[str, list[float]]:
    jumps, pages = [], []
    for percent in JUMP_PERCENTS:
        jumps.append(seconds_to_jump(bench, browser, percent))
        pages.append(browser.seconds_to_change(PAGE_UP, cursor))
    return {"Jump": jumps, "End": [browser.seconds_to_show(END, selects(bench.trace.end_ns))], "Page up": pages}


@dataclass
class Openings:
    seconds: list[float] = field(default_factory=list)
    bytes_read: list[int] = field(default_factory=list)
    moves: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


@cache
def openings(bench: Bench, is_cold: bool) -> Openings:
    jump_targets(bench)  # Now, or finding them would compete with the browser.
    found = Openings()
    for _ in range(bench.runs):
        if is_cold:
            bench.trace.evict()
        with bench.browser() as browser:
            found.seconds.append(browser.seconds_until(selects(bench.trace.begin_ns)))
            found.bytes_read.append(browser.bytes_read("read_bytes" if is_cold else "rchar"))
            browser.seconds_until(can_jump, bench.patience)
            for move, seconds in time_moves(bench, browser).items():
                found.moves[move] += seconds
    return found


def measure_open(bench: Bench) -> Iterator[Row]:
    shape, found = bench.shape, openings(bench, False)
    if shape.most_open_files:
        yield latency_row(f"First screen, ulimit -n {shape.most_open_files}", found.seconds,
                          MOST_SECONDS_WITH_FEW_FILES)
    else:
        yield latency_row("First screen", found.seconds,
                          MOST_FIRST_SCREEN_SECONDS).judged_if(shape.has_targets or shape.is_sequential)
    read = median(found.bytes_read)
    yield Row("  read by then", f"{read / 1e6:.1f} MB", f"< {MOST_FIRST_SCREEN_BYTES / 1e6:.0f} MB",
              read < MOST_FIRST_SCREEN_BYTES).judged_if(shape.has_targets)
    for move, seconds in found.moves.items():
        yield latency_row(move, seconds, MOST_MOVE_SECONDS).judged_if(shape.has_targets)
        if bench.size > BASE_SIZE:
            slowdown = median(seconds) / median(openings(replace(bench, size=BASE_SIZE), False).moves[move])
            yield Row("  against 100 MB", f"{slowdown:.2f} x", f"<= {MOST_SLOWDOWN} x",
                      slowdown <= MOST_SLOWDOWN).judged_if(shape.has_targets)


def cold_row(work: str, cold: list[float], warm: list[float]) -> Row:
    return Row(f"{work}, cold", f"{1000 * median(cold):.1f} ms (warm {1000 * median(warm):.1f} ms)")


def cold_openings(bench: Bench, warm: Openings) -> Iterator[Row]:
    cold = openings(bench, True)
    if min(cold.bytes_read) == 0:
        raise Failure(f"nothing was read from a disk: {bench.trace.path} cannot be evicted from memory")
    yield cold_row("First screen", cold.seconds, warm.seconds)
    yield Row("  from the disk by then", f"{median(cold.bytes_read) / 1e6:.1f} MB")
    for move, seconds in cold.moves.items():
        yield cold_row(move, seconds, warm.moves[move])


def measure_cold(bench: Bench) -> Iterator[Row]:
    warm, warm_walk = openings(bench, False), median_seconds(walk_costs(bench))
    yield from attempt("First screen, cold", lambda: cold_openings(bench, warm))
    # Last, because it brings the trace back into the page cache.
    bench.trace.evict()
    yield Row("Merged walk, cold", f"{cost_of(*walk_command(bench)).seconds:.2f} s (warm {warm_walk:.2f} s)")
