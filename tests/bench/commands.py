"""Running a program to its end, in a home of its own."""
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


class Failure(Exception):
    """Something that makes a figure meaningless."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def say(message: str) -> None:
    print(f"bench: {message}", file=sys.stderr, flush=True)


@contextmanager
def new_home(cache: Path | None = None) -> Iterator[dict[str, str]]:
    """An environment with no settings, no last position, and no cache but the one given."""
    with tempfile.TemporaryDirectory() as home:
        folders = {f"XDG_{kind}_HOME": f"{home}/{kind}" for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
        yield os.environ | {"TZ": "UTC"} | folders | ({"XDG_CACHE_HOME": str(cache)} if cache else {})


def output_of(*command: str, cache: Path | None = None, discard: bool = False) -> str:
    with new_home(cache) as environment:
        result = subprocess.run(["timeout", "--foreground", "3600", *command], env=environment, text=True,
                                stdin=subprocess.DEVNULL, stderr=subprocess.PIPE,
                                stdout=subprocess.DEVNULL if discard else subprocess.PIPE)
    if result.returncode != 0:
        raise Failure(f"{' '.join(command)} ended with status {result.returncode}:\n{result.stderr}")
    return result.stdout or ""


def lines_of(*command: str) -> Iterator[bytes]:
    """For output that is too large to keep."""
    with new_home() as environment, subprocess.Popen(
            ["timeout", "--foreground", "3600", *command], env=environment, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, bufsize=1 << 20) as process:
        yield from process.stdout or ()
    if process.returncode != 0:
        raise Failure(f"{' '.join(command)} ended with status {process.returncode}")


def cost_of(*command: str, cache: Path | None = None) -> Cost:
    """With its output going to /dev/null."""
    # Through time(1), because a child of ours would inherit this interpreter's peak memory.
    with tempfile.NamedTemporaryFile("r") as report:
        started = time.monotonic()
        output_of("time", "--format=%U %S %M", f"--output={report.name}", *command, cache=cache, discard=True)
        seconds = time.monotonic() - started
        user, system, kibibytes = report.read().split()
    return Cost(seconds, float(user) + float(system), 1024 * int(kibibytes))
