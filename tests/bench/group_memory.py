"""The peak memory of each command and view, and working within a limit on it."""
import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace

from commands import cost_of, output_of
from group_scans import agreement_row
from measure import Bench
from rows import MOST_BYTES, Row, attempt, memory_row
from sights import is_complete, selects

# The commands that open each view and set it to work, by its title.
VIEWS = {
    "Events": ("view events", "maximise"),
    "Timeline": ("view timeline", "maximise"),
    "Fields": ("view fields", "maximise"),
    "States": ("states",),
    "Bookmarks": ("bookmarks",),
    "Event types": ("types",),
    "Statistics": ("stats thread",),
    "Slowest": ("slowest",),
    "Help": ("help",),
}
# For commands whose output is larger than the trace.
PART = ("--begin=72%", "--end=73%")
LIMITED = ("prlimit", f"--data={MOST_BYTES}")


def commands(bench: Bench, folder: str) -> dict[str, tuple[str, ...]]:
    plain = {name: tuple(name.split()) for name in
             ("info", "types", "count", "check", "stats", "stats --by thread", "slowest")}
    why = {"why": ("why", f"--thread={bench.shape.value}", "--at=73%")} if bench.shape.has_scheduler else {}
    return plain | why | {
        "state": ("state", "--key=*", "--at=73%"),
        "print --reverse, 1%": ("print", "--reverse", *PART),
        "print --format json, 1%": ("print", "--format=json", *PART),
        "print --format csv, 1%": ("print", "--format=csv", *PART),
        "export --format ctf, 1%": ("export", "--format=ctf", f"--output={folder}/ctf", *PART),
        "export --format chrome, 1%": ("export", "--format=chrome", f"--output={folder}/chrome.json", *PART),
    }


def command_memory(bench: Bench, name: str, arguments: tuple[str, ...]) -> Iterator[Row]:
    cost = cost_of(*bench.command(*arguments), cache=bench.kept_cache)
    row = memory_row(name, cost.peak_bytes)
    yield replace(row, result=f"{row.result}, {cost.seconds:.2f} s")


def measure_commands(bench: Bench) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in commands(bench, folder).items():
            yield from attempt(name, lambda: command_memory(bench, name, arguments))


def view_memory(bench: Bench, title: str, opening: tuple[str, ...]) -> Iterator[Row]:
    heading = re.compile(rf"─ {title}.*\(maximised\)" if "maximise" in opening else f"─ {title}")
    with bench.browser(bench.kept_cache) as browser:
        browser.seconds_until(is_complete, bench.patience)
        keys = "".join(f":{command}\r" for command in ("goto 73%", *opening))
        browser.seconds_to_show(keys, lambda lines: any(map(heading.search, lines)))
        seconds = browser.wait_until_idle()
        row = memory_row(f"{title} view", browser.peak_bytes())
    yield replace(row, result=f"{row.result}, {seconds:.1f} s")


def measure_views(bench: Bench) -> Iterator[Row]:
    with bench.browser(bench.kept_cache) as browser:
        browser.wait_until_idle()
    why = {"Why": (f"why {bench.shape.value}",)} if bench.shape.has_scheduler else {}
    for title, opening in (VIEWS | why).items():
        yield from attempt(f"{title} view", lambda: view_memory(bench, title, opening))


def limited_count(bench: Bench) -> Iterator[Row]:
    command = bench.command("count", "--filter", bench.shape.filter)
    yield agreement_row("  matches, and with no limit", int(output_of(*LIMITED, *command)), int(output_of(*command)))


def limited_walk(bench: Bench) -> Iterator[Row]:
    seconds = cost_of(*LIMITED, *bench.command("print", "--format=none")).seconds
    yield Row("  merged walk", f"{seconds:.2f} s", "works")


def limited_browser(bench: Bench) -> Iterator[Row]:
    with bench.browser(wrapper=LIMITED) as browser:
        seconds = browser.seconds_until(is_complete, bench.patience)
        browser.seconds_to_show("G", selects(bench.trace.end_ns))
    yield Row("  browser, all built, then End", f"{seconds:.1f} s", "works")


def measure_limit(bench: Bench) -> Iterator[Row]:
    if bench.trace.size <= MOST_BYTES:
        return
    yield Row(f"With {MOST_BYTES / 1e6:.0f} MB allowed", f"the trace is {bench.trace.size / MOST_BYTES:.1f} times that")
    for work, rows in (("  matches", limited_count), ("  merged walk", limited_walk), ("  browser", limited_browser)):
        yield from attempt(work, lambda: rows(bench))
