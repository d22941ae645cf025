"""A session daemon and a relay of our own, on loopback ports, with a live session and a program to trace."""
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from commands import Failure

SESSION = "bench"
STARTING_SECONDS = 20


def free_ports(count: int) -> list[int]:
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


@contextmanager
def ending(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


class Tracing:
    def __init__(self, home: Path, ticker: Path) -> None:
        self.home = home
        self.ticker = shutil.copy(ticker, home)
        self.control, self.data, self.live, self.agent = free_ports(4)
        self.url = f"net://127.0.0.1:{self.live}/host/{socket.gethostname()}/{SESSION}"
        self.prefix = ["env", f"LTTNG_HOME={home}", f"HOME={home}"]
        # Root would share the system's daemon.
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(home, nobody.pw_uid, nobody.pw_gid)
            self.prefix += ["setpriv", f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}", "--clear-groups"]

    def spawn(self, *command: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen([*self.prefix, *command], cwd=self.home, stdin=subprocess.DEVNULL,
                                stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def lttng(self, *arguments: str, patience: float = 0) -> None:
        until = time.monotonic() + patience
        command = [*self.prefix, "lttng", "--no-sessiond", *arguments]
        while (result := subprocess.run(command, cwd=self.home, capture_output=True, text=True)).returncode != 0:
            if time.monotonic() > until:
                raise Failure(f"lttng {' '.join(arguments)}: {result.stderr}")
            time.sleep(0.1)

    def tick(self, rate: float, seconds: float) -> subprocess.Popen[bytes]:
        return self.spawn(self.ticker, "--rate", str(rate), "--duration", str(seconds))

    def await_relay(self) -> None:
        until = time.monotonic() + STARTING_SECONDS
        while time.monotonic() < until:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.live)) == 0:
                    return
            time.sleep(0.1)
        raise Failure("lttng-relayd did not start")

    def start_session(self, timer_seconds: float, channel_options: tuple[str, ...]) -> None:
        self.lttng("list", patience=STARTING_SECONDS)
        self.lttng("create", SESSION, f"--live={round(timer_seconds * 1e6)}",
                   f"--set-url=net://127.0.0.1:{self.control}:{self.data}")
        self.lttng("enable-channel", "--userspace", "--subbuf-size=2M", "--num-subbuf=8", *channel_options, "ticks")
        self.lttng("add-context", "--userspace", "--channel=ticks", "--type=vtid")
        self.lttng("enable-event", "--userspace", "--channel=ticks", "ticker:*")
        self.lttng("start")

    def destroy_session(self) -> None:
        self.lttng("destroy", SESSION)


@contextmanager
def live_session(ticker: Path, timer_seconds: float, *channel_options: str) -> Iterator[Tracing]:
    with ExitStack() as stack:
        tracing = Tracing(Path(stack.enter_context(tempfile.TemporaryDirectory())), ticker)
        stack.enter_context(ending(tracing.spawn(
            "lttng-relayd", f"--control-port=tcp://127.0.0.1:{tracing.control}",
            f"--data-port=tcp://127.0.0.1:{tracing.data}", f"--live-port=tcp://127.0.0.1:{tracing.live}",
            f"--output={tracing.home}/relay")))
        stack.enter_context(ending(tracing.spawn("lttng-sessiond", "--no-kernel", f"--agent-tcp-port={tracing.agent}")))
        tracing.await_relay()
        tracing.start_session(timer_seconds, channel_options)
        yield tracing
