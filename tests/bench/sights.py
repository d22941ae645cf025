"""Reads the browser's screen. A part that is not on it is the empty string."""
import re
import time
from collections.abc import Callable

Lines = list[str]

PROGRESS = re.compile(r"\b(reading|counting|states) \d+%")
SELECTED_EVENT = re.compile(r">\d\d:\d\d:\d\d\.\d{3} \d{3} \d{3} ")
TIME_AND_DELTA_COLUMNS = 31


def is_working(lines: Lines) -> bool:
    return bool(PROGRESS.search(lines[0]))


def can_jump(lines: Lines) -> bool:
    """A sequential trace must be read once first."""
    return bool(selected_event(lines)) and not re.search(r"\breading \d+%", lines[0])


def is_indexed(lines: Lines) -> bool:
    return bool(re.search(r"\d events\b", lines[0]))


def is_complete(lines: Lines) -> bool:
    """The list, the whole overview and the whole timeline."""
    return (is_indexed(lines) and not is_working(lines) and bool(selected_event(lines) and zoom(lines))
            and not any("building" in line for line in lines))


def selected_event(lines: Lines) -> str:
    return next(filter(SELECTED_EVENT.match, lines), "")


def cursor(lines: Lines) -> str:
    """With the delta, which tells apart two events of one time."""
    return selected_event(lines)[:TIME_AND_DELTA_COLUMNS]


def selects(time_ns: int) -> Callable[[Lines], bool]:
    seconds, nanoseconds = divmod(time_ns, 10**9)
    start = time.strftime(">%H:%M:%S.", time.gmtime(seconds)) + f"{nanoseconds:011_}".replace("_", " ")
    return lambda lines: selected_event(lines).startswith(start)


def zoom(lines: Lines) -> str:
    return "".join(re.findall(r"[\d.]+ \S+ across", "\n".join(lines)))


def ruler(lines: Lines) -> str:
    """The labels of the timeline's ticks."""
    below_title = next((below for title, below in zip(lines, lines[1:]) if " across" in title), "")
    return " ".join(re.findall(r"▏(\S+(?: \d{3})*)", below_title))
