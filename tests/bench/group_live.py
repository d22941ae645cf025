"""Following a real lttng-ust program through a real relay."""
import math
import os
import re
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import median

from browser import Browser
from commands import Failure, new_home
from lttng import Tracing, ending, live_session
from measure import Bench
from rows import MOST_BYTES, Row
from sights import selected_event

TIMER = 0.1
MOST_DELAY = TIMER + 0.1
FAST_RATE = 1_000_000
FAST_SECONDS = 20
# A reader that falls behind by even 3% ends further back than this.
MOST_LAG = 0.5
# Not a multiple of the timer's, so that events fall at every phase of it.
SLOW_RATE = 3.7
SLOW_SECONDS = 30
KEEP_RATE = 200_000
KEEP_BYTES = 100 * 10**6
KEEP_SECONDS = 600
VISITOR_PERIOD = 5
MOST_GROWTH = 1.1
DAY = 86400


def ticks_of(ticker: subprocess.Popen[bytes]) -> int:
    return int(ticker.communicate()[0].split()[0])


@contextmanager
def session(bench: Bench, *channel_options: str) -> Iterator[Tracing]:
    with live_session(bench.build / "tests/support/ticker", TIMER, *channel_options) as tracing:
        yield tracing


@contextmanager
def browsing(bench: Bench, tracing: Tracing, *options: str) -> Iterator[Browser]:
    with new_home(bench.kept_cache) as environment, closing(Browser(
            [*bench.tracewalk, *options, tracing.url], environment, 45, 160, bench.patience)) as browser:
        browser.seconds_until(lambda lines: lines[0].strip())
        yield browser


def age_of_newest(browser: Browser, arrived: float) -> float | None:
    """How old the selected event was when the frame came."""
    if not (line := selected_event(browser.screen.lines)):
        return None
    hours, minutes, seconds = map(float, line[1:21].replace(" ", "").split(":"))
    return (time.time() - (time.monotonic() - arrived) - 3600 * hours - 60 * minutes - seconds) % DAY


def ages_while(browser: Browser, ticker: subprocess.Popen[bytes]) -> list[float]:
    """Of each event that comes to be the newest on the screen."""
    ages, shown = [], ""
    while ticker.poll() is None:
        age = age_of_newest(browser, browser.read_frame(0.1))
        if age is not None and shown != (shown := selected_event(browser.screen.lines)[:21]):
            ages.append(age)
    if not ages:
        raise browser.failure("no event was shown")
    return ages


def lag_row(work: str, lags: Sequence[float], note: str) -> Row:
    return Row(work, f"{note}; {1000 * median(lags):.0f} ms behind (worst {1000 * max(lags):.0f})",
               f"< {1000 * MOST_LAG:.0f} ms", max(lags) < MOST_LAG)


def measure_printing(bench: Bench, work: str, command: list[str]) -> Row:
    with session(bench) as tracing, new_home() as environment, ending(subprocess.Popen(
            ["timeout", str(10 * FAST_SECONDS), *command, "--clock-seconds", tracing.url], env=environment,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)) as reader:
        ticks = []

        def produce() -> None:
            time.sleep(1)  # Babeltrace sees only what comes after it has attached.
            ticks.append(ticks_of(tracing.tick(FAST_RATE, FAST_SECONDS)))
            tracing.destroy_session()

        producer = threading.Thread(target=produce)
        producer.start()
        lines, lags = 0, []
        while reader.stdout and (block := os.read(reader.stdout.fileno(), 1 << 20)):
            lines += block.count(b"\n")
            if stamp := re.search(rb"\[(\d+\.\d{9})\]", block[:400]):
                lags.append(time.time() - float(stamp[1]))
        producer.join()
    if not lags:
        raise Failure(f"{command[0]} printed nothing")
    row = lag_row(work, lags, f"{lines / 1e6:.2f} of {ticks[0] / 1e6:.2f} M")
    return Row(row.work, row.result, row.target, row.met and lines == ticks[0])


def measure_rate(bench: Bench) -> Iterator[Row]:
    yield measure_printing(bench, "print --follow at 1 M/s", [*bench.tracewalk, "print", "--follow"])
    if bench.has_peer:
        yield measure_printing(bench, "babeltrace2 at 1 M/s", ["babeltrace2", "-i", "lttng-live"]).judged_if(False)
    with session(bench) as tracing, browsing(bench, tracing) as browser:
        ticker = tracing.tick(FAST_RATE, FAST_SECONDS)
        ages = ages_while(browser, ticker)
        yield lag_row("browser at 1 M/s", ages, f"{ticks_of(ticker) / FAST_SECONDS / 1e6:.2f} M/s")
        yield Row("its processor and memory", f"{100 * browser.cpu_seconds() / FAST_SECONDS:.0f}% of a core, "
                                              f"{browser.peak_bytes() / 1e6:.0f} MB")


def measure_delay(bench: Bench) -> Iterator[Row]:
    with session(bench) as tracing, browsing(bench, tracing) as browser:
        ages = ages_while(browser, tracing.tick(SLOW_RATE, SLOW_SECONDS))
    yield Row("event to screen, 100 ms timer",
              f"{1000 * median(ages):.0f} ms (worst {1000 * max(ages):.0f} ms of {len(ages)})",
              f"< {1000 * MOST_DELAY:.0f} ms", max(ages) < MOST_DELAY)


def disk_bytes(paths: Iterable[Path], is_named: bool) -> int:
    total = 0
    for path in paths:
        with suppress(FileNotFoundError):
            status = path.stat()
            total += 512 * status.st_blocks if (status.st_nlink > 0) == is_named else 0
    return total


def flatness_row(work: str, samples: Sequence[int], most: float = math.inf) -> Row:
    """The first fifth is for filling up."""
    fifth = len(samples) // 5
    early, late = max(samples[fifth:2 * fifth]), max(samples[-fifth:])
    return Row(work, f"{early / 1e6:.1f} MB early, {late / 1e6:.1f} MB late, {max(samples) / 1e6:.1f} MB at most", "flat",
               late <= early * MOST_GROWTH and max(samples) <= most)


def measure_keep(bench: Bench) -> Iterator[Row]:
    memory: list[int] = []
    spool, disk, ages = [], [], []
    with session(bench, "--buffers-pid", "--tracefile-size=32M", "--tracefile-count=8") as tracing, browsing(
            bench, tracing, f"--keep={KEEP_BYTES // 10**6}MB") as browser:
        ticker = tracing.tick(KEEP_RATE, KEEP_SECONDS)
        while ticker.poll() is None:
            if len(memory) % VISITOR_PERIOD == 0:
                visitor = tracing.tick(100, 1)
            browser.watch(1)
            visitor.poll()
            ages.append(age_of_newest(browser, browser.read_frame(0.1)) or 0)
            memory.append(1024 * int(re.findall(r"VmRSS:\s*(\d+)", browser.proc("status"))[0]))
            spool.append(disk_bytes((Path(parent, name) for parent, _, names in os.walk(bench.kept_cache)
                                     for name in names), is_named=True))
            # States are in a file that has no name.
            disk.append(spool[-1] + disk_bytes(Path(f"/proc/{browser.process.pid}/fd").iterdir(), is_named=False))
        ticks = ticks_of(ticker)
    if not max(spool):
        raise Failure("the spool was not found")
    yield Row("10 minutes with --keep 100MB", f"{ticks / 1e6:.0f} M events, {1000 * median(ages):.0f} ms behind")
    yield flatness_row("its memory", memory, MOST_BYTES)
    yield flatness_row("its spool", spool, KEEP_BYTES)
    yield flatness_row("its disk, with the states", disk)
