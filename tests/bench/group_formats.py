"""Formats other than CTF: a text log, and a trace.dat beside trace-cmd."""
import re
from collections.abc import Iterator

from commands import cost_of, lines_of, output_of
from group_open import measure_open
from group_scans import agreement_row, costs_of
from measure import Bench
from rows import Row, attempt, median_seconds, memory_row, speed_row
from sights import is_indexed

REPORTED_EVENT = re.compile(rb"\[\d+\].{0,12}? +\d+\.\d+: ")


def scan_rows(bench: Bench, work: str, *arguments: str) -> Iterator[Row]:
    costs = costs_of(bench, bench.command(*arguments))
    yield speed_row(work, costs, bench.trace.events)
    yield memory_row("  peak memory", max(cost.peak_bytes for cost in costs))


def browser_rows(bench: Bench) -> Iterator[Row]:
    yield from measure_open(bench)
    with bench.browser() as browser:
        browser.seconds_until(is_indexed, bench.patience)
        yield Row("Browser, until all is built", f"{browser.wait_until_idle():.2f} s")
        yield memory_row("  peak memory", browser.peak_bytes())


def measure_log(bench: Bench) -> Iterator[Row]:
    events = int(output_of(*bench.command("count")))
    yield agreement_row("Events, and the generator's", events, bench.trace.events)
    yield from attempt("Browser", lambda: browser_rows(bench))
    yield from scan_rows(bench, "Count", "count")
    yield from scan_rows(bench, "Count with a search", "count", "--filter", '"status=500"')


def measure_ftrace(bench: Bench) -> Iterator[Row]:
    yield from attempt("Browser", lambda: browser_rows(bench))
    yield from scan_rows(bench, "Count", "count")
    yield from scan_rows(bench, "Count with a filter", "count", "--filter", 'name == "sched_switch" && cpu == 1')
    ours = costs_of(bench, bench.command("print"))
    yield speed_row("Print as text", ours, bench.trace.events)
    yield memory_row("  peak memory", max(cost.peak_bytes for cost in ours))
    if not bench.has_peer:
        return
    report = ("trace-cmd", "report", "-i", bench.trace.path)
    theirs = [cost_of(*report) for _ in range(bench.peer_runs)]
    yield speed_row("  trace-cmd report", theirs, bench.trace.events)
    yield Row("  against it", f"{median_seconds(theirs) / median_seconds(ours):.2f} x")
    reported = sum(bool(REPORTED_EVENT.search(line)) for line in lines_of(*report))
    yield agreement_row("Events, and trace-cmd's", int(output_of(*bench.command("count"))), reported)
