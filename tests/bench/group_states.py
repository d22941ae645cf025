"""Building states, drawing them, and finding them again."""
import json
import math
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median

from browser import Browser
from measure import Bench, Row, Trace, latency_row, memory_row, new_home, output_of, say, trace_row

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


def shows_states(lines: list[str]) -> bool:
    """Whether a maximised timeline has a thread's row, and no part that waits for states."""
    text = "\n".join(lines)
    return "(maximised)" in text and any(line.startswith(">") for line in lines) and "building" not in text


def zooms_to(trace: Trace, window_ns: int) -> int:
    """How many times the whole trace must be halved."""
    return max(0, math.ceil(math.log2((trace.end_ns - trace.begin_ns) / window_ns)))


def seconds_to_far_window(browser: Browser, trace: Trace) -> float:
    browser.type(FULL_TIMELINE + "0" + "w" * zooms_to(trace, FAR_WINDOW_NS))
    browser.seconds_until_screen(shows_states)
    browser.type(f":goto {FAR_PERCENT}%\r")
    target_ns = trace.begin_ns + (trace.end_ns - trace.begin_ns) * FAR_PERCENT // 100
    clock = f":{target_ns // 10**9 % 60:02}.{target_ns % 10**9 // 10**8}"
    return browser.seconds_until_screen(lambda lines: clock in lines[0] and shows_states(lines))


def frames_by_zoom(browser: Browser, trace: Trace) -> list[list[float]]:
    """Three frames at each zoom, from the whole trace down: in, out, and in again."""
    browser.seconds_to_answer("0")
    return [[browser.seconds_to_answer(key) for key in "wsw"] for _ in range(zooms_to(trace, FINEST_WINDOW_NS))]


def frame_row(work: str, frames: list[list[float]]) -> Row:
    medians = [median(seconds) for seconds in frames]
    return Row(work, f"{1000 * max(medians):.1f} ms at the worst of {len(medians)} zooms",
               f"< {1000 * MOST_FRAME_SECONDS:.0f} ms", max(medians) < MOST_FRAME_SECONDS)


def measure(bench: Bench) -> list[Row]:
    trace = bench.trace()
    say(f"building states of {bench.threads:,} threads")
    builds = [json.loads(output_of(str(bench.tool("measure-states")), trace.path)) for _ in range(bench.runs)]
    seconds, changes = median(build["seconds"] for build in builds), builds[0]["changes"]
    say("drawing them")
    command = [bench.tracewalk, trace.path]
    jumps, reopenings = [], []
    for run in range(bench.runs):
        with new_home() as environment:
            with closing(Browser(command, environment, ROWS, COLUMNS)) as browser:
                browser.seconds_until(lambda line: "Timeline" in line)
                jumps.append(seconds_to_far_window(browser, trace))
                if run < bench.runs - 1:
                    continue
                browser.seconds_until_idle()
                frames, peak_bytes = frames_by_zoom(browser, trace), browser.peak_bytes()
            cached = sum(file.stat().st_size for file in Path(environment["XDG_CACHE_HOME"]).rglob("*") if file.is_file())
            for again in range(bench.runs):
                no_position = environment | {"XDG_STATE_HOME": f"{environment['XDG_STATE_HOME']}{again}"}
                with closing(Browser(command, no_position, ROWS, COLUMNS)) as browser:
                    opening = browser.seconds_until(lambda line: "Timeline" in line)
                    browser.type(FULL_TIMELINE + "0")
                    reopenings.append(opening + browser.seconds_until_screen(shows_states))
    rate = trace.events / seconds
    return [
        trace_row(trace),
        Row("Build", f"{seconds:.2f} s, {rate / 1e6:.1f} M events/s", f">= {LEAST_EVENTS_A_SECOND / 1e6:.0f} M",
            rate >= LEAST_EVENTS_A_SECOND),
        Row("Bytes a change", f"{cached / changes:.2f} ({changes:,} changes)", f"<= {MOST_BYTES_A_CHANGE}",
            0 < cached <= MOST_BYTES_A_CHANGE * changes),
        frame_row("Slices of the densest rows", builds[-1]["frames"]),
        frame_row(f"A {COLUMNS}x{ROWS} frame", frames),
        memory_row("Peak memory of the browser", peak_bytes),
        latency_row(f"Timeline at {FAR_PERCENT}%, unbuilt", jumps, MOST_WAIT_SECONDS),
        Row("Reopening, whole timeline", f"{1000 * median(reopenings):.0f} ms", "< build", median(reopenings) < seconds),
    ]


def measure_many_threads(bench: Bench) -> list[Row]:
    return measure(replace(bench, threads=MANY_THREADS))
