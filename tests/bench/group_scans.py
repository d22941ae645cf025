"""Commands that read every event, beside babeltrace2."""
import os
import re
import zlib
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cache

from commands import Cost, cost_of, lines_of, output_of
from measure import Bench
from rows import Row, attempt, memory_row, speed_row, speedup_row

LEAST_WALK_SPEEDUP = 20
LEAST_TEXT_SPEEDUP = 10
LEAST_COUNT_SPEEDUP = 60
LEAST_GAIN_FROM_TWO_CORES = 1.7
TIME_COLUMNS = len("[14:02:07.151209530]")


def on_cores(count: int) -> list[str]:
    return ["taskset", "--cpu-list", ",".join(map(str, sorted(os.sched_getaffinity(0))[:count]))]


@cache
def peer_costs(bench: Bench, output: str) -> list[Cost]:
    return [cost_of("babeltrace2", "-o", output, bench.trace.path) for _ in range(bench.peer_runs)]


def costs_of(bench: Bench, command: list[str]) -> list[Cost]:
    return [cost_of(*command) for _ in range(bench.runs)]


@cache
def walk_costs(bench: Bench) -> list[Cost]:
    return costs_of(bench, walk_command(bench))


def walk_command(bench: Bench) -> list[str]:
    return on_cores(1) + bench.command("print", "--format=none")


def comparison(bench: Bench, work: str, costs: list[Cost], output: str, least: int) -> Iterator[Row]:
    yield speed_row(work, costs, bench.trace.events)
    yield memory_row("  peak memory", max(cost.peak_bytes for cost in costs))
    if bench.has_peer:
        theirs = peer_costs(bench, output)
        yield speed_row(f"  babeltrace2 -o {output}", theirs, bench.trace.events)
        yield speedup_row("  against it", theirs, costs, least).judged_if(bench.shape.has_targets)


def measure_walk(bench: Bench) -> Iterator[Row]:
    yield from comparison(bench, "Merged walk, one core", walk_costs(bench), "dummy", LEAST_WALK_SPEEDUP)


def measure_print(bench: Bench) -> Iterator[Row]:
    costs = costs_of(bench, bench.command("print"))
    yield from comparison(bench, "Print as text", costs, "text", LEAST_TEXT_SPEEDUP)


def measure_count(bench: Bench) -> Iterator[Row]:
    command = bench.command("count", "--filter", bench.shape.filter)
    two = costs_of(bench, on_cores(2) + command)
    yield from attempt("Count", lambda: comparison(bench, "Count with a filter, 2 cores", two, "dummy",
                                                   LEAST_COUNT_SPEEDUP))
    one = costs_of(bench, on_cores(1) + command + ["--jobs=1"])
    yield speed_row("  --jobs 1, one core", one, bench.trace.events)
    yield speedup_row("  against it", one, two, LEAST_GAIN_FROM_TWO_CORES).judged_if(bench.shape.has_targets)


@dataclass
class Text:
    """Programs may order events of one time differently, so only the checksum of times depends on order."""
    events: int = 0
    matches: int = 0
    lines_checksum: int = 0
    times_checksum: int = 0
    emptied: set[bytes] = field(default_factory=set)  # Fields that are an empty string somewhere.

    @property
    def checksum(self) -> str:
        return f"{self.lines_checksum % 2**32:08x}{self.times_checksum:08x}"


def read_text(bench: Bench, command: list[str], ignored: Set[bytes] = frozenset()) -> Text:
    """`ignored` names string fields that are left out of the checksum."""
    ignored_field = re.compile(rb' (%s) = "(\\.|[^"\\])*"' % b"|".join(ignored))
    match = re.compile(f" {bench.shape.field} = {bench.shape.value}[, ]".encode()).search
    text = Text()
    for line in lines_of(*command):
        text.events += 1
        text.matches += bool(match(line))
        if b' = ""' in line:
            text.emptied.update(re.findall(rb' (\w+) = ""', line))
        text.lines_checksum += zlib.crc32(ignored_field.sub(b"", line) if ignored else line)
        text.times_checksum = zlib.crc32(line[:TIME_COLUMNS], text.times_checksum)
    return text


def agreement_row(work: str, ours: object, theirs: object) -> Row:
    return Row(work, str(ours) if ours == theirs else f"{ours}, not {theirs}", "the same", ours == theirs)


def measure_answers(bench: Bench) -> Iterator[Row]:
    events = int(output_of(*bench.command("count")))
    if bench.shape.generated_as:
        yield agreement_row("Events, and the generator's", events, bench.trace.events)
    if not bench.has_peer:
        return
    ours = read_text(bench, bench.command("print", "--no-delta"))
    # In place of an empty string, Babeltrace 2.0 prints what the field held in an earlier event.
    misprinted = ours.emptied if " 2.0." in output_of("babeltrace2", "--version") else set()
    if misprinted:
        ours = read_text(bench, bench.command("print", "--no-delta"), misprinted)
    theirs = read_text(bench, ["babeltrace2", "--no-delta", bench.trace.path], misprinted)
    yield agreement_row("Events, and babeltrace2's", events, theirs.events)
    matches = int(output_of(*bench.command("count", "--filter", bench.shape.filter)))
    yield agreement_row("Matches, and babeltrace2's", matches, theirs.matches)
    yield agreement_row("Text checksum, and babeltrace2's", ours.checksum, theirs.checksum)
    if misprinted:
        yield Row("  less what it misprints", b", ".join(sorted(misprinted)).decode())
