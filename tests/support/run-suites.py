#!/usr/bin/env python3
"""Runs Criterion programs and ends with one count of their tests.

Criterion passes a test that leaks, because the leak is found after the verdict, and it cannot see into the
programs that a test runs. So sanitizers are told to report into files, and any such file is a failure.
"""
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SECONDS_PER_SUITE = 600
# Each uses every processor, but many of their tests only wait for a daemon or a terminal.
SUITES_AT_ONCE = 2
# Neither 1 nor anything else that a test could be expecting from tracewalk.
SANITIZER_STATUS = 99


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    skipped: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.passed + other.passed, self.failed + other.failed, self.skipped + other.skipped)

    def __str__(self) -> str:
        return f"{self.passed} passed, {self.failed} failed, {self.skipped} skipped"


def environment(reports: Path) -> dict[str, str]:
    # GLib's own allocator, and the pointers that its containers leave behind, would hide leaks.
    result = os.environ | {"G_SLICE": "always-malloc", "G_DEBUG": "gc-friendly,fatal-criticals"}
    for name in ("ASAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"):
        ours = f'log_path="{reports}":exitcode={SANITIZER_STATUS}'
        result[name] = f"{os.environ.get(name, '')}:{ours}"
    result["UBSAN_OPTIONS"] += ":halt_on_error=1:print_stacktrace=1"
    return result


def run_suite(program: Path, scratch: Path) -> tuple[Tally, list[str]]:
    """Also gives what is to be printed."""
    tap, log = scratch / "tap", scratch / "log"
    tap.touch()
    scratch.chmod(0o1733)  # Tests that use LTTng give up being root, and may still have faults to report.
    started = time.monotonic()
    # Into a file, not a pipe, which a server left behind by a crashed test would hold open.
    with log.open("wb") as sink:
        status = subprocess.call(
            ["timeout", "--foreground", "--kill-after=5", str(SECONDS_PER_SUITE), str(program), f"--tap={tap}"],
            stdin=subprocess.DEVNULL, stdout=sink, stderr=sink, env=environment(scratch / "sanitizer"))
    output, verdicts = (path.read_text(errors="replace") for path in (log, tap))

    skips = re.findall(r"^ok - (\S+) .*# SKIP (.*)", verdicts, re.M)
    tally = Tally(passed=len(re.findall(r"^ok - ", verdicts, re.M)) - len(skips),
                  failed=len(re.findall(r"^not ok - ", verdicts, re.M)), skipped=len(skips))
    faults = [report.read_text(errors="replace") for report in sorted(scratch.glob("sanitizer.*"))]
    faults += re.findall(r"Warning! The test .* (?:crashed|exited) during .*", output)
    if not tally.failed and status != 0:
        faults.append(f"{program.name} ended with status {status}")
    elif tally == Tally():
        faults.append(f"{program.name} has no tests")
    tally.failed = max(tally.failed, len(faults))

    report = [output, *faults] if tally.failed else []
    report.append(f"{program.name:<20} {'FAILED' if tally.failed else 'ok':<7} "
                  f"{tally.passed:4} of {tally.passed + tally.failed:<4} {time.monotonic() - started:5.1f} s")
    return tally, report + [f"  skipped {name}: {reason}" for name, reason in skips]


def run_apart(program: str) -> tuple[Tally, list[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        return run_suite(Path(program).absolute(), Path(scratch))


def main() -> int:
    total = Tally()
    with ThreadPoolExecutor(SUITES_AT_ONCE) as pool:
        for tally, report in pool.map(run_apart, sys.argv[1:]):
            total += tally
            print(*report, sep="\n", flush=True)
    print(total)
    return 0 if total.passed and not total.failed else 1


if __name__ == "__main__":
    sys.exit(main())
