"""Reading every event, beside babeltrace2."""
import re
from statistics import median

from browser import Failure
from measure import Bench, Cost, Row, Trace, cost_of, memory_row, output_of, say, trace_row

LEAST_SPEEDUP = 10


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


def measure(bench: Bench) -> list[Row]:
    tracewalk, trace, runs = bench.tracewalk, bench.trace(), bench.runs
    check_counts(tracewalk, trace)
    ours, theirs = [], []
    for run in range(runs):
        say(f"walking with both, run {run + 1} of {runs}")
        theirs.append(cost_of("babeltrace2", "-o", "dummy", trace.path))
        ours.append(cost_of(tracewalk, "print", "--format", "none", trace.path))
    speedup = median(cost.seconds for cost in theirs) / median(cost.seconds for cost in ours)
    return [
        trace_row(trace),
        Row("Peer", output_of("babeltrace2", "--version").splitlines()[0][:40]),
        speed_row("babeltrace2 -o dummy", theirs, trace),
        speed_row("print --format none", ours, trace),
        Row("  against babeltrace2", f"{speedup:.1f} x", f">= {LEAST_SPEEDUP} x", speedup >= LEAST_SPEEDUP),
        memory_row("Peak memory of print", max(cost.peak_bytes for cost in ours)),
    ]
