"""The first screen, and a far jump."""
import json
import re
from collections.abc import Callable
from contextlib import closing

from browser import Browser, Failure
from measure import Bench, Row, Trace, latency_row, memory_row, new_home, output_of, say

JUMP_PERCENT = 73
MOST_SECONDS = 0.1


def shows_event_at(tracewalk: str, trace: Trace, percent: int) -> Callable[[str], bool]:
    """Recognises the event list's line for the first event at that point of the trace."""
    event = json.loads(
        output_of(tracewalk, "print", "--format", "json", "--begin", f"{percent}%", "--limit", "1", trace.path))
    wanted_ns = trace.begin_ns + (trace.end_ns - trace.begin_ns) * percent // 100
    if abs(event["time_ns"] - wanted_ns) > 10**6:
        raise Failure(f"{percent}% of the trace is {wanted_ns}, but tracewalk goes to {event['time_ns']}")
    seconds, nanoseconds = divmod(event["time_ns"], 10**9)
    pattern = re.compile(rf"{seconds % 60:02}\.{nanoseconds:09}.*{re.escape(event['name'][:12])}")
    return lambda line: bool(pattern.search(line.replace(" ", "")))


def measure(bench: Bench) -> list[Row]:
    tracewalk, trace, runs = bench.tracewalk, bench.trace(), bench.runs
    say("browsing")
    first_event, target_event = (shows_event_at(tracewalk, trace, percent) for percent in (0, JUMP_PERCENT))
    openings, jumps = [], []
    for run in range(runs):
        with new_home() as environment, closing(Browser([tracewalk, trace.path], environment)) as browser:
            openings.append(browser.seconds_until(first_event))
            browser.type(f":goto {JUMP_PERCENT}%\r")
            jumps.append(browser.seconds_until(target_event))
            if run == runs - 1:
                background, peak_bytes = browser.seconds_until_idle(), browser.peak_bytes()
    return [
        latency_row("First screen", openings, MOST_SECONDS),
        latency_row(f"Jump to {JUMP_PERCENT}%", jumps, MOST_SECONDS),
        Row("Background work", f"{background:.1f} s"),
        memory_row("Peak memory of the browser", peak_bytes),
    ]
