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

from screen import Screen

# Output with no longer gap than this is one painting of the screen.
FRAME_GAP = 0.003
# A program that never pauses must not keep us reading for ever.
LONGEST_FRAME_BYTES = 1 << 18
PATIENCE = 20
IDLE_SECONDS = 2
LONGEST_BACKGROUND_SECONDS = 1800


class Failure(Exception):
    """Something that makes the figures meaningless."""


class Browser:
    def __init__(self, command: list[str], environment: dict[str, str], rows: int = 45, columns: int = 160) -> None:
        self.screen = Screen(rows, columns)
        self.terminal, device = os.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.asked_at = time.monotonic()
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
        except OSError as error:
            self.screen.feed(data)
            raise self.failure(f"the browser ended with status {self.process.wait()}") from error
        self.screen.feed(data)
        return arrived

    def type(self, keys: str) -> None:
        self.asked_at = time.monotonic()
        os.write(self.terminal, keys.encode())

    def seconds_until(self, is_wanted: Callable[[str], bool]) -> float:
        """From the start or the last keys, to the end of the first frame with such a line."""
        return self.seconds_until_screen(lambda lines: any(map(is_wanted, lines)))

    def seconds_to_answer(self, keys: str) -> float:
        """From the keys to the end of the frame that they cause. The browser must be idle."""
        self.type(keys)
        return self.read_frame(PATIENCE) - self.asked_at

    def seconds_until_screen(self, is_wanted: Callable[[list[str]], bool]) -> float:
        while time.monotonic() < self.asked_at + PATIENCE:
            arrived = self.read_frame(1)
            if is_wanted(self.screen.lines):
                return arrived - self.asked_at
        raise self.failure(f"the browser did not show what was expected in {PATIENCE} s")

    def proc(self, name: str) -> str:
        return Path(f"/proc/{self.process.pid}/{name}").read_text()

    def seconds_until_idle(self) -> float:
        """From the last keys, until the browser has stopped using the processor."""
        ticks, busy_at = 0, time.monotonic()
        while time.monotonic() < busy_at + IDLE_SECONDS:
            if time.monotonic() > self.asked_at + LONGEST_BACKGROUND_SECONDS:
                raise self.failure("the browser never became idle")
            self.read_frame(0.1)
            user, system = self.proc("stat").rpartition(")")[2].split()[11:13]
            if int(user) + int(system) != ticks:
                ticks, busy_at = int(user) + int(system), time.monotonic()
        return busy_at - self.asked_at

    def peak_bytes(self) -> int:
        return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", self.proc("status"))[0])
