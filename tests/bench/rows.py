"""The rows of the table."""
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from commands import Cost, Failure, say

MOST_BYTES = 128 * 10**6


@dataclass(frozen=True)
class Row:
    work: str
    result: str
    target: str = ""
    met: bool = True

    def judged_if(self, has_target: bool) -> "Row":
        return self if has_target else Row(self.work, self.result)

    def __str__(self) -> str:
        verdict = "MISSED" if not self.met else "met" if self.target else ""
        return f"  {self.work:<34}{self.result:<46} {self.target:<11}{verdict}".rstrip()


def attempt(work: str, rows: Callable[[], Iterable[Row]]) -> Iterator[Row]:
    """The rows as they come. A failure becomes a last row, so that the measurements after it still run."""
    try:
        yield from rows()
    except (Failure, OSError, ValueError, LookupError, subprocess.SubprocessError) as failure:
        say(f"{work}: {failure}")
        yield Row(work, "FAILED", met=False)


def memory_row(work: str, peak_bytes: int) -> Row:
    return Row(work, f"{peak_bytes / 1e6:.1f} MB", f"< {MOST_BYTES / 1e6:.0f} MB", peak_bytes < MOST_BYTES)


def latency_row(work: str, seconds: Sequence[float], most_seconds: float) -> Row:
    return Row(work, f"{1000 * median(seconds):.1f} ms (worst {1000 * max(seconds):.1f} ms)",
               f"< {1000 * most_seconds:.0f} ms", median(seconds) < most_seconds)


def median_seconds(costs: Sequence[Cost]) -> float:
    return median(cost.seconds for cost in costs)


def speed_row(work: str, costs: Sequence[Cost], events: int) -> Row:
    seconds, cpu_seconds = median_seconds(costs), median(cost.cpu_seconds for cost in costs)
    return Row(work, f"{seconds:.3f} s ({cpu_seconds:.2f} s CPU), {events / seconds / 1e6:.1f} M events/s")


def speedup_row(work: str, slow: Sequence[Cost], fast: Sequence[Cost], least: float) -> Row:
    speedup = median_seconds(slow) / median_seconds(fast)
    return Row(work, f"{speedup:.2f} x", f">= {least} x", speedup >= least)
