"""Building states, drawing them, and finding them again."""
import json
import math
import shutil
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from browser import Browser
from commands import output_of
from measure import Bench
from rows import Row, latency_row, memory_row
from sights import Lines, zoom
from traces import Trace

MANY_THREADS = 100_000
LEAST_EVENTS_A_SECOND = 5e6
MOST_BYTES_A_CHANGE = 6
MOST_FRAME_SECONDS = 0.03
MOST_WAIT_SECONDS = 0.3
ROWS, COLUMNS = 50, 200
FAR_PERCENT = 73
FAR_WINDOW_NS = 10**7
FINEST_WINDOW_NS = 10**4
FULL_TIMELINE = ":view timeline\r:maximise\r"


def shows_states(lines: Lines) -> bool:
    """Whether a maximised timeline has a thread's row, and no part that waits for states."""
    text = "\n".join(lines)
    return "(maximised)" in text and any(line.startswith(">") for line in lines) and "building" not in text


def zooms_to(trace: Trace, window_ns: int) -> int:
    """How many times the whole trace must be halved."""
    return max(0, math.ceil(math.log2((trace.end_ns - trace.begin_ns) / window_ns)))


def seconds_to_far_window(browser: Browser, trace: Trace) -> float:
    browser.type(FULL_TIMELINE + "0" + "w" * zooms_to(trace, FAR_WINDOW_NS))
    browser.seconds_until(shows_states)
    browser.type(f":goto {FAR_PERCENT}%\r")
    target_ns = trace.time_at(FAR_PERCENT)
    clock = f":{target_ns // 10**9 % 60:02}.{target_ns % 10**9 // 10**8}"
    return browser.seconds_until(lambda lines: clock in lines[0] and shows_states(lines))


def frames_by_zoom(browser: Browser, trace: Trace) -> list[list[float]]:
    """Three frames at each zoom, from the whole trace down: in, out, and in again."""
    browser.seconds_to_change("0", zoom)
    return [[browser.seconds_to_change(key, zoom) for key in "wsw"] for _ in range(zooms_to(trace, FINEST_WINDOW_NS))]


def frame_row(work: str, frames: list[list[float]]) -> Row:
    medians = [median(seconds) for seconds in frames]
    return Row(work, f"{1000 * max(medians):.1f} ms at the worst of {len(medians)} zooms",
               f"< {1000 * MOST_FRAME_SECONDS:.0f} ms", max(medians) < MOST_FRAME_SECONDS)


def measure_states(bench: Bench) -> Iterator[Row]:
    trace = bench.trace
    builds = [json.loads(output_of(str(bench.tool("measure-states")), trace.path)) for _ in range(bench.runs)]
    seconds, changes = median(build["seconds"] for build in builds), builds[0]["changes"]
    rate = trace.events / seconds
    yield Row(f"States of {bench.threads:,} threads", f"{seconds:.2f} s, {rate / 1e6:.1f} M events/s",
              f">= {LEAST_EVENTS_A_SECOND / 1e6:.0f} M", rate >= LEAST_EVENTS_A_SECOND)
    yield frame_row("  slices of the densest rows", builds[-1]["frames"])

    jumps = []
    for run in range(bench.runs):
        shutil.rmtree(bench.kept_cache, ignore_errors=True)
        with bench.browser(bench.kept_cache, rows=ROWS, columns=COLUMNS) as browser:
            browser.seconds_until(zoom)
            jumps.append(seconds_to_far_window(browser, trace))
            if run == bench.runs - 1:
                yield latency_row(f"  timeline at {FAR_PERCENT}%, unbuilt", jumps, MOST_WAIT_SECONDS)
                browser.wait_until_idle()
                yield frame_row(f"  a {COLUMNS}x{ROWS} frame", frames_by_zoom(browser, trace))
                yield memory_row("  peak memory", browser.peak_bytes())
    cached = bench.cached_bytes(bench.kept_cache, "states")
    yield Row("  bytes a change", f"{cached / changes:.2f} ({changes:,} changes)", f"<= {MOST_BYTES_A_CHANGE}",
              0 < cached <= MOST_BYTES_A_CHANGE * changes)

    reopenings = []
    for _ in range(bench.runs):
        with bench.browser(bench.kept_cache, rows=ROWS, columns=COLUMNS) as browser:
            opening = browser.seconds_until(zoom)
            browser.type(FULL_TIMELINE + "0")
            reopenings.append(opening + browser.seconds_until(shows_states))
    yield Row("  reopening, whole timeline", f"{1000 * median(reopenings):.0f} ms", "< build",
              median(reopenings) < seconds)


def measure_many_threads(bench: Bench) -> Iterator[Row]:
    yield from measure_states(replace(bench, threads=MANY_THREADS))
