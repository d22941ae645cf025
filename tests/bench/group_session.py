"""One long visit: keys while the background work runs, rest when it is done, and coming back."""
import math
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from statistics import median

from browser import Browser
from group_open import END, JUMP_PERCENTS, MOST_MOVE_SECONDS, PAGE_UP, jump_targets, seconds_to_jump, time_moves
from measure import Bench
from rows import Row, attempt, latency_row, memory_row
from sights import can_jump, cursor, is_complete, is_indexed, is_working, ruler, selected_event, selects, zoom

PAGE_DOWN = "\x06"
ZOOMS = 12
LONGEST_TYPING_SECONDS = 30
REST_SECONDS = 2
MOST_LIST_SECONDS = 0.016
MOST_ZOOM_SECONDS = 0.05
MOST_REOPENING_SECONDS = 0.2
MOST_SEARCH_SECONDS = 0.1
MOST_INDEX_PERCENT = 0.5
LEAST_SEQUENTIAL_BYTES_A_SECOND = 500e6


@dataclass
class Latencies:
    in_list: list[float] = field(default_factory=list)
    in_timeline: list[float] = field(default_factory=list)


def type_while_working(bench: Bench, browser: Browser, latencies: Latencies) -> None:
    """At one place after another, zooms in step by step, and pans and moves in the list at each step."""
    step = [("w", zoom, latencies.in_timeline), *((key, ruler, latencies.in_timeline) for key in "da"),
            *((key, cursor, latencies.in_list) for key in (PAGE_DOWN, "k", "j", PAGE_UP))]
    until = time.monotonic() + LONGEST_TYPING_SECONDS
    for percent in cycle(JUMP_PERCENTS):
        seconds_to_jump(bench, browser, percent)
        for key, part, samples in step * ZOOMS + [("0", zoom, latencies.in_timeline)]:
            if not is_working(browser.screen.lines) or time.monotonic() > until:
                return
            samples.append(browser.seconds_to_change(key, part))


def percentile_row(work: str, seconds: list[float], most_seconds: float) -> Row:
    if not seconds:
        return Row(work, "the work was done before any key")
    ordered = sorted(seconds)
    p50, p99 = (ordered[math.ceil(share * len(ordered)) - 1] for share in (0.5, 0.99))
    return Row(work, f"p99 {1000 * p99:.1f} ms (median {1000 * p50:.1f} ms, {len(ordered)} keys)",
               f"< {1000 * most_seconds:.0f} ms", p99 < most_seconds)


def keys_during_work(bench: Bench, browser: Browser) -> Iterator[Row]:
    latencies = Latencies()
    type_while_working(bench, browser, latencies)
    for work, seconds, most in (("List keys during work", latencies.in_list, MOST_LIST_SECONDS),
                                ("Zoom and pan during work", latencies.in_timeline, MOST_ZOOM_SECONDS)):
        yield percentile_row(work, seconds, most).judged_if(bench.shape.has_targets)


def rest(browser: Browser) -> Iterator[Row]:
    cpu_seconds, wakeups, written = browser.cpu_seconds(), browser.wakeups(), browser.bytes_written
    browser.watch(REST_SECONDS)
    cpu_seconds, wakeups = browser.cpu_seconds() - cpu_seconds, browser.wakeups() - wakeups
    written = browser.bytes_written - written
    yield Row(f"Idle for {REST_SECONDS} s", f"{cpu_seconds:.2f} s CPU, {wakeups} wake-ups, {written} bytes",
              "none", not (cpu_seconds or wakeups or written))


def first_visit(bench: Bench) -> Iterator[Row]:
    jump_targets(bench)  # Now, or finding them would compete with the browser.
    shutil.rmtree(bench.kept_cache, ignore_errors=True)
    with bench.browser(bench.kept_cache) as browser:
        browser.seconds_until(can_jump, bench.patience)
        yield from attempt("Keys during work", lambda: keys_during_work(bench, browser))
        yield Row("Background work, with those keys", f"{browser.wait_until_idle():.1f} s")
        yield memory_row("  peak memory", browser.peak_bytes())
        yield from attempt("Idle", lambda: rest(browser))


def index_size(bench: Bench) -> Iterator[Row]:
    size = bench.cached_bytes(bench.kept_cache, "index")
    percent = 100 * size / bench.trace.size
    yield Row("Index on disk", f"{size / 1e6:.2f} MB, {percent:.3f}%" if size else "none was kept",
              f"< {MOST_INDEX_PERCENT}%", 0 < percent < MOST_INDEX_PERCENT).judged_if(bench.shape.has_targets)


def reopening(bench: Bench) -> Iterator[Row]:
    seconds = []
    for _ in range(bench.runs):
        with bench.browser(bench.kept_cache) as browser:
            seconds.append(browser.seconds_until(is_complete, bench.patience))
    yield latency_row("Reopening, overview and timeline", seconds,
                      MOST_REOPENING_SECONDS).judged_if(bench.shape.has_targets or bench.shape.is_sequential)


def rare_search(bench: Bench) -> Iterator[Row]:
    """Backwards from the end, so it crosses the whole trace; and in a new browser, which has no last answer."""
    name, seconds = bench.shape.rare_type, []
    for _ in range(bench.runs):
        with bench.browser(bench.kept_cache) as browser:
            browser.seconds_until(is_complete, bench.patience)
            browser.seconds_to_show(END, selects(bench.trace.end_ns))
            seconds.append(browser.seconds_to_enter(f'\\name == "{name}"',
                                                    lambda lines: name in selected_event(lines)))
    yield latency_row("Search for a rare type", seconds, MOST_SEARCH_SECONDS).judged_if(bench.shape.has_targets)


def moves_at_rest(bench: Bench) -> Iterator[Row]:
    with bench.browser(bench.kept_cache) as browser:
        browser.seconds_until(is_complete, bench.patience)
        for move, seconds in time_moves(bench, browser).items():
            yield latency_row(f"{move}, reopened", seconds, MOST_MOVE_SECONDS).judged_if(bench.shape.has_targets)


def measure_session(bench: Bench) -> Iterator[Row]:
    yield from first_visit(bench)
    for work, rows in (("Index on disk", index_size), ("Reopening", reopening),
                       ("Search for a rare type", rare_search), ("Moves, reopened", moves_at_rest)):
        yield from attempt(work, lambda: rows(bench))


def measure_indexing(bench: Bench) -> Iterator[Row]:
    seconds = []
    for _ in range(bench.runs):
        with bench.browser() as browser:
            seconds.append(browser.seconds_until(is_indexed, bench.patience))
    rate = bench.trace.size / median(seconds)
    yield Row("Indexing in the browser", f"{median(seconds):.2f} s, {rate / 1e6:,.0f} MB/s",
              f">= {LEAST_SEQUENTIAL_BYTES_A_SECOND / 1e6:.0f}",
              rate >= LEAST_SEQUENTIAL_BYTES_A_SECOND).judged_if(bench.shape.is_sequential)
