#!/usr/bin/env python3
"""Measures tracewalk beside babeltrace2 on a generated trace. tracewalk-performance(7) gives the method."""
import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from browser import Browser, Failure

UNITS = {"": 1, "KB": 10**3, "MB": 10**6, "GB": 10**9, "KIB": 2**10, "MIB": 2**20, "GIB": 2**30}
JUMP_PERCENT = 73
LEAST_SPEEDUP = 10
MOST_SECONDS = 0.1
MOST_BYTES = 128 * 10**6


@dataclass(frozen=True)
class Trace:
    path: str
    events: int
    begin_ns: int
    end_ns: int


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Row:
    work: str
    result: str
    target: str = ""
    met: bool = True


def say(message: str) -> None:
    print(f"bench: {message}", file=sys.stderr, flush=True)


@contextmanager
def new_home() -> Iterator[dict[str, str]]:
    """An environment with no cache, no settings and no last position."""
    with tempfile.TemporaryDirectory() as home:
        kinds = ("CACHE", "CONFIG", "DATA", "STATE")
        yield os.environ | {"TZ": "UTC"} | {f"XDG_{kind}_HOME": f"{home}/{kind}" for kind in kinds}


def output_of(*command: str) -> str:
    with new_home() as environment:
        result = subprocess.run(["timeout", "--foreground", "3600", *command], env=environment, text=True,
                                stdin=subprocess.DEVNULL, capture_output=True)
    if result.returncode != 0:
        raise Failure(f"{' '.join(command)} ended with status {result.returncode}:\n{result.stderr}")
    return result.stdout


def cost_of(*command: str) -> Cost:
    # Through time(1), because a child of ours would inherit this interpreter's peak memory.
    with tempfile.NamedTemporaryFile("r") as report:
        started = time.monotonic()
        output_of("time", "--format=%U %S %M", f"--output={report.name}", *command)
        seconds = time.monotonic() - started
        user, system, kibibytes = report.read().split()
    return Cost(seconds, float(user) + float(system), 1024 * int(kibibytes))


def generate(generator: Path, folder: Path, options: list[str]) -> Trace:
    """The trace from an earlier run, if this same generator finished writing it; else a new one."""
    path = folder / "_".join(option.lstrip("-").replace("=", "-") for option in options)
    manifest = path.with_suffix(".json")
    version = hashlib.sha256(generator.read_bytes()).hexdigest()
    if not (path.exists() and manifest.exists() and version in manifest.read_text()):
        say(f"writing {path}")
        manifest.unlink(missing_ok=True)
        shutil.rmtree(path, ignore_errors=True)
        summary = json.loads(output_of(str(generator), *options, str(path)))
        os.sync()  # Or writing it out would compete with what is measured.
        manifest.write_text(json.dumps({"summary": summary, "version": version}))
    return Trace(str(path), **json.loads(manifest.read_text())["summary"])


def check_counts(tracewalk: str, trace: Trace) -> None:
    say("counting events with both")
    report = output_of("babeltrace2", trace.path, "--component=sink.utils.counter", "--params=step=+0")
    theirs = int(re.findall(r"(\d+) Event messages?", report)[-1])
    ours = int(output_of(tracewalk, "count", trace.path))
    if not ours == theirs == trace.events:
        raise Failure(f"{trace.events} events were written; babeltrace2 counts {theirs}, tracewalk {ours}")


def speed_row(work: str, costs: list[Cost], trace: Trace) -> Row:
    seconds = median(cost.seconds for cost in costs)
    cpu_seconds = median(cost.cpu_seconds for cost in costs)
    return Row(work, f"{seconds:.2f} s ({cpu_seconds:.2f} s CPU), {trace.events / seconds / 1e6:.1f} M events/s")


def memory_row(work: str, peak_bytes: int) -> Row:
    return Row(work, f"{peak_bytes / 1e6:.1f} MB", f"< {MOST_BYTES / 1e6:.0f} MB", peak_bytes < MOST_BYTES)


def latency_row(work: str, seconds: list[float]) -> Row:
    return Row(work, f"{1000 * median(seconds):.0f} ms (worst {1000 * max(seconds):.0f} ms)",
               f"< {1000 * MOST_SECONDS:.0f} ms", median(seconds) < MOST_SECONDS)


def measure_walk(tracewalk: str, trace: Trace, runs: int) -> list[Row]:
    ours, theirs = [], []
    for run in range(runs):
        say(f"walking with both, run {run + 1} of {runs}")
        theirs.append(cost_of("babeltrace2", "-o", "dummy", trace.path))
        ours.append(cost_of(tracewalk, "print", "--format", "none", trace.path))
    speedup = median(cost.seconds for cost in theirs) / median(cost.seconds for cost in ours)
    return [
        speed_row("babeltrace2 -o dummy", theirs, trace),
        speed_row("print --format none", ours, trace),
        Row("  against babeltrace2", f"{speedup:.1f} x", f">= {LEAST_SPEEDUP} x", speedup >= LEAST_SPEEDUP),
        memory_row("Peak memory of print", max(cost.peak_bytes for cost in ours)),
    ]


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


def measure_browser(tracewalk: str, trace: Trace, runs: int) -> list[Row]:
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
        latency_row("First screen", openings),
        latency_row(f"Jump to {JUMP_PERCENT}%", jumps),
        Row("Background work", f"{background:.1f} s"),
        memory_row("Peak memory of the browser", peak_bytes),
    ]


def print_report(trace: Trace, rows: list[Row]) -> None:
    size = sum(file.stat().st_size for file in Path(trace.path).iterdir() if file.is_file())
    processors = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [os.uname().machine]
    print(f"\n{Path(trace.path).name}: {size / 1e6:,.0f} MB, {trace.events:,} events, as both count them")
    print(f"{len(os.sched_getaffinity(0))} x {processors[0]}, load {os.getloadavg()[0]:.1f}; "
          f"{output_of('babeltrace2', '--version').splitlines()[0]}\n")
    print(f"{'Work':<28}{'Result':<42}Target")
    for row in rows:
        verdict = "met" if row.met else "MISSED"
        print(f"{row.work:<28}{row.result:<42}{row.target:<10}{verdict if row.target else ''}".rstrip())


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
    tracewalk = str(arguments.build / "tracewalk")
    options = [f"--shape={arguments.shape}", f"--size={arguments.size}", f"--threads={arguments.threads}"]
    try:
        trace = generate(arguments.build / "tests/bench/generate-trace",
                         arguments.traces or arguments.build / "bench-traces",
                         options + ["--index"] * arguments.index)
        check_counts(tracewalk, trace)
        rows = measure_walk(tracewalk, trace, arguments.runs) + measure_browser(tracewalk, trace, arguments.runs)
        print_report(trace, rows)
    except (Failure, OSError) as failure:
        say(str(failure))
        return 1
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
