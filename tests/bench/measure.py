"""What the groups of rows share: traces, ways to measure, and kinds of row."""
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from browser import Failure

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


@dataclass(frozen=True)
class Bench:
    """What was asked for on the command line."""
    build: Path
    traces: Path
    shape: str
    size: int
    threads: int
    index: bool
    runs: int

    @property
    def tracewalk(self) -> str:
        return str(self.build / "tracewalk")

    def tool(self, name: str) -> Path:
        return self.build / "tests/bench" / name

    def trace(self) -> Trace:
        """For another shape or number of threads, use dataclasses.replace() first."""
        options = [f"--shape={self.shape}", f"--size={self.size}", f"--threads={self.threads}"]
        return generate(self.tool("generate-trace"), self.traces, options + ["--index"] * self.index)


def trace_row(trace: Trace) -> Row:
    size = sum(file.stat().st_size for file in Path(trace.path).iterdir() if file.is_file())
    return Row("Trace", f"{size / 1e6:,.0f} MB, {trace.events:,} events")


def memory_row(work: str, peak_bytes: int) -> Row:
    return Row(work, f"{peak_bytes / 1e6:.1f} MB", f"< {MOST_BYTES / 1e6:.0f} MB", peak_bytes < MOST_BYTES)


def latency_row(work: str, seconds: list[float], most_seconds: float) -> Row:
    return Row(work, f"{1000 * median(seconds):.0f} ms (worst {1000 * max(seconds):.0f} ms)",
               f"< {1000 * most_seconds:.0f} ms", median(seconds) < most_seconds)
