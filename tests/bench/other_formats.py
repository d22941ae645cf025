"""Writing a text log and a trace.dat of any size."""
import random
import struct
import time
from pathlib import Path

from commands import Failure

FIRST_SECOND = 1772373600
ENTRIES_A_SECOND = 2000
STAMP = b"YYYY-MM-DDTHH:MM:SS"
STACK_DUMP = b"".join(b"    at shop.Cart.step%d(Cart.java:%d)\n" % (depth, 40 + depth) for depth in range(6))


def write_log(path: Path, size: int) -> dict[str, int]:
    """A web server's log, in which each second is like the last. Failed requests have a stack dump."""
    chance = random.Random(1)
    microseconds = sorted(chance.sample(range(10**6), ENTRIES_A_SECOND))
    second = b""
    for number, microsecond in enumerate(microseconds):
        has_failed = number % 100 == 50
        second += b"%s.%06dZ %-5s [worker-%d] request %d GET /products/%d status=%d bytes=%d\n%s" % (
            STAMP, microsecond, b"ERROR" if has_failed else b"INFO", chance.randrange(8), number,
            chance.randrange(10**6), 500 if has_failed else 200, chance.randrange(10**5), STACK_DUMP * has_failed)
    seconds = range(FIRST_SECOND, FIRST_SECOND + max(1, round(size / len(second))))
    with path.open("wb") as log:
        for now in seconds:
            log.write(second.replace(STAMP, time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(now)).encode()))
    return {"events": len(seconds) * ENTRIES_A_SECOND, "begin_ns": seconds[0] * 10**9 + microseconds[0] * 1000,
            "end_ns": seconds[-1] * 10**9 + microseconds[-1] * 1000}


def repeat_trace_dat(original: Path, path: Path, size: int, period_ns: int) -> int:
    """Writes the pages of a little-endian version 6 file over and over, each time later. Returns how often."""
    data = original.read_bytes()
    if data[10:13] != b"6\0\0":
        raise Failure(f"{original} is not a little-endian trace.dat of version 6")
    page_size, = struct.unpack_from("<I", data, 14)
    table = data.index(b"flyrecord\0") + len(b"flyrecord\0")
    first_page = int.from_bytes(data[table:table + 8], "little")
    cpus: list[tuple[int, int]] = []
    while not cpus or sum(cpus[-1]) < len(data):
        offset, length = struct.unpack_from("<QQ", data, table + 16 * len(cpus))
        cpus.append((offset, length))
    repeats = max(1, round(size / (len(data) - first_page)))
    header = bytearray(data[:first_page])
    with path.open("wb") as file:
        file.seek(first_page)
        for cpu, (offset, length) in enumerate(cpus):
            struct.pack_into("<QQ", header, table + 16 * cpu, file.tell(), length * repeats)
            pages = bytearray(data[offset:offset + length])
            for _ in range(repeats):
                file.write(pages)
                for page in range(0, length, page_size):
                    struct.pack_into("<Q", pages, page, struct.unpack_from("<Q", pages, page)[0] + period_ns)
        file.seek(0)
        file.write(header)
    return repeats
