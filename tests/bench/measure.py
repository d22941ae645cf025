"""What each group of rows is given: one trace, and the ways to run tracewalk on it."""
import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from browser import Browser
from commands import new_home, output_of
from traces import Shape, Trace, generate, generate_log, generate_trace_dat, unpack


@dataclass(frozen=True)
class Bench:
    """It can key a functools.cache, so that a figure that several rows need is measured once."""
    build: Path
    traces: Path
    shape: Shape
    size: int
    threads: int
    runs: int
    peer_runs: int
    patience: int  # Seconds to wait for background work.
    kept_cache: Path = field(compare=False)  # Shared by the groups that want the trace already indexed.

    @property
    def tracewalk(self) -> list[str]:
        files = self.shape.most_open_files
        return [*(["prlimit", f"--nofile={files}"] if files else []), str(self.build / "tracewalk")]

    @property
    def has_peer(self) -> bool:
        return self.peer_runs > 0 and self.size <= self.shape.largest_for_peer

    def tool(self, name: str) -> Path:
        return self.build / "tests/bench" / name

    @property
    def trace(self) -> Trace:
        return loaded_trace(self)

    def command(self, *arguments: str) -> list[str]:
        return [*self.tracewalk, *arguments, self.trace.path]

    @contextmanager
    def browser(self, cache: Path | None = None, wrapper: tuple[str, ...] = (), rows: int = 45,
                columns: int = 160) -> Iterator[Browser]:
        command = [*wrapper, *self.command()]
        with new_home(cache) as environment, closing(
                Browser(command, environment, rows, columns, self.patience)) as browser:
            yield browser

    def cached_bytes(self, cache: Path, kind: str) -> int:
        entries = map(json.loads, output_of(*self.tracewalk, "cache", "--format=json", cache=cache).splitlines())
        return sum(entry["size_bytes"] for entry in entries if entry["kind"] == kind and entry["status"] == "kept")


@cache
def loaded_trace(bench: Bench) -> Trace:
    if bench.shape.generated_as == "log":
        trace = generate_log(bench.traces, bench.size)
    elif bench.shape.generated_as == "ftrace":
        trace = generate_trace_dat(bench.tracewalk[-1], bench.traces, bench.size)
    elif bench.shape.generated_as:
        trace = generate(bench.tool("generate-trace"), bench.traces, bench.shape, bench.size, bench.threads)
    else:
        trace = unpack(bench.tracewalk[-1], bench.traces, bench.shape)
    trace.load()
    return trace
