"""Drives the real browser on a pseudo-terminal, and notes when things appear on its screen."""
import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
from collections.abc import Callable
from pathlib import Path

from commands import Failure
from screen import Screen
from sights import Lines, is_working

# Output with no longer gap than this is one painting of the screen.
FRAME_GAP = 0.003
# A program that never pauses must not keep us reading for ever.
LONGEST_FRAME_BYTES = 1 << 18
KEY_PATIENCE = 20
TYPING_PAUSE = 0.01
IDLE_SECONDS = 0.5


class Browser:
    def __init__(self, command: list[str], environment: dict[str, str], rows: int, columns: int,
                 patience: int) -> None:
        self.screen = Screen(rows, columns)
        self.patience = patience
        self.bytes_written = 0
        self.io_at_last_frame = ""
        self.terminal, device = os.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.started_at = self.asked_at = time.monotonic()
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command], stdin=device, stdout=device, stderr=device,
            env=environment | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"})
        os.close(device)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)

    def failure(self, cause: str) -> Failure:
        return Failure("\n".join([f"{cause}; its screen:", *map(str.rstrip, self.screen.lines)]).rstrip())

    def read_frame(self, wait: float) -> float:
        """Returns when the frame's last byte came. It is interpreted afterwards, so as not to be timed."""
        data, arrived = b"", time.monotonic()
        try:
            while len(data) < LONGEST_FRAME_BYTES:
                if not select.select([self.terminal], [], [], FRAME_GAP if data else wait)[0]:
                    break
                data += os.read(self.terminal, 1 << 16)
                arrived = time.monotonic()
                self.io_at_last_frame = self.proc("io")
        except OSError as error:
            self.screen.feed(data)
            raise self.failure(f"the browser ended with status {self.process.wait()}") from error
        self.bytes_written += len(data)
        self.screen.feed(data)
        return arrived

    def watch(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self.read_frame(left)

    def type(self, keys: str) -> None:
        self.asked_at = time.monotonic()
        os.write(self.terminal, keys.encode())

    def seconds_until(self, is_wanted: Callable[[Lines], object], patience: int = KEY_PATIENCE) -> float:
        """From the start or the last keys, to the end of the first frame that is wanted."""
        arrived = time.monotonic()
        while not is_wanted(self.screen.lines):
            if time.monotonic() > self.asked_at + patience:
                raise self.failure(f"the browser did not show what was expected in {patience} s")
            arrived = self.read_frame(1)
        return arrived - self.asked_at

    def seconds_to_show(self, keys: str, is_wanted: Callable[[Lines], object]) -> float:
        """Progress repaints the screen too, so an answer is known by what it shows, which must be new."""
        self.watch(TYPING_PAUSE)
        if is_wanted(self.screen.lines):
            raise self.failure(f"the answer to {keys!r} is there before it is typed")
        self.type(keys)
        return self.seconds_until(is_wanted)

    def seconds_to_change(self, keys: str, part: Callable[[Lines], str]) -> float:
        """`part` must be something that only keys change."""
        self.watch(TYPING_PAUSE)
        before = part(self.screen.lines)
        self.type(keys)
        return self.seconds_until(lambda lines: part(lines) not in ("", before))

    def seconds_to_enter(self, line: str, is_wanted: Callable[[Lines], object]) -> float:
        """Types at a prompt, and times the Enter."""
        self.seconds_to_show(line, lambda lines: line[1:] in lines[-1])
        return self.seconds_to_show("\r", is_wanted)

    def proc(self, name: str) -> str:
        return Path(f"/proc/{self.process.pid}/{name}").read_text()

    def cpu_seconds(self) -> float:
        user, system = self.proc("stat").rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def wakeups(self) -> int:
        threads = os.listdir(f"/proc/{self.process.pid}/task")
        statuses = "".join(self.proc(f"task/{thread}/status") for thread in threads)
        return sum(map(int, re.findall(r"ctxt_switches:\s*(\d+)", statuses)))

    def wait_until_idle(self) -> float:
        """Until it shows no progress and has stopped using the processor. Returns the seconds from its start."""
        used, busy_at = 0.0, time.monotonic()
        while time.monotonic() < busy_at + IDLE_SECONDS:
            if time.monotonic() > self.asked_at + self.patience:
                raise self.failure(f"the browser was still busy after {self.patience} s")
            self.watch(0.05)
            if self.cpu_seconds() != used or is_working(self.screen.lines):
                used, busy_at = self.cpu_seconds(), time.monotonic()
        return busy_at - self.started_at

    def bytes_read(self, counter: str = "rchar") -> int:
        """By all threads, when the last frame ended. The counter read_bytes has those that came from a disk."""
        return int(re.findall(rf"{counter}: (\d+)", self.io_at_last_frame)[0])

    def peak_bytes(self) -> int:
        return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", self.proc("status"))[0])
