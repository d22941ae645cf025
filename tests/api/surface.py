#!/usr/bin/env python3
"""Prints what the public headers promise, a line for each function, type, enumerator and constant.

After adding to the headers: tests/api/surface.py > tests/api/surface.txt
That may add lines, but once they are released none may change or go.
"""
import re
from collections.abc import Iterator
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "src" / "tracewalk"
# Their values are not promised.
CHANGING = re.compile(r"TW_API|TW_VERSION_\w+|TW_\w+_MOST_\w+|TW_POLL_INTERVAL_MS|TW_SPANS_\w+")


def enumerators(body: str, name: str) -> Iterator[str]:
    value = -1
    for entry in filter(None, map(str.strip, body.split(","))):
        word, _, given = entry.partition(" = ")
        base, _, shift = given.partition(" << ")
        value = int(base, 0) << int(shift or "0") if given else value + 1
        yield f"enumerator {word}: {name} {value}"


def members(body: str, name: str) -> Iterator[str]:
    for index, member in enumerate(re.findall(r"(?:[^;{]|\{.*?\})+(?=;)", body)):
        yield f"member {name}.{index:02}: {member.strip()}"


def promises(header: str) -> Iterator[str]:
    text = re.sub(r"/\*.*?\*/", "", header, flags=re.S).replace("\\\n", "")
    for name, value in re.findall(r"^#define (\w+)(.*)", text, re.M):
        if not CHANGING.fullmatch(name):
            yield f"constant {name}: {' '.join(value.split())}"
    text = " ".join(text.split()).replace("( ", "(")
    for signature, name in re.findall(r"TW_API (?:inline )?([\w *]+?\b(tw_\w+)\([^;{]*\))", text):
        yield f"function {name}: {signature}"
    for signature, name in re.findall(r"typedef ([\w *]+\(\*(\w+)\)[^;]*);", text):
        yield f"type {name}: {signature}"
    for meaning, name in re.findall(r"typedef ([\w ]+) (\w+);", text):
        yield f"type {name}: {meaning}"
    for body, name in re.findall(r"typedef enum \{(.*?)\} (\w+);", text):
        yield f"type {name}: enum"
        yield from enumerators(body, name)
    for body, name in re.findall(r"typedef struct \{(.*?)\} (\w+);", text):
        yield f"type {name}: struct"
        yield from members(body, name)
    for name, body in re.findall(r"struct (\w+) \{(.*?)\};", text):
        yield from members(body, name)


if __name__ == "__main__":
    print("\n".join(sorted({line for path in HEADERS.glob("*.h") for line in promises(path.read_text())})))
