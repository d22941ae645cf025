"""The shapes of trace, and getting one on disk and into or out of the page cache."""
import hashlib
import json
import os
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from commands import output_of, say
from other_formats import repeat_trace_dat, write_log

RECORDINGS = Path(__file__).resolve().parents[3] / "shared/traces/recorded"


@dataclass(frozen=True)
class Shape:
    name: str
    generated_as: str  # Empty for a recording.
    rare_type: str  # It occurs only near the start.
    field: str  # A payload field, and a value that some events have in it.
    value: int
    has_index_files: bool = False
    has_targets: bool = False
    has_scheduler: bool = False  # Then the value is a thread.
    is_sequential: bool = False
    most_open_files: int | None = None
    largest_for_peer: int = 2**30
    format: str = "ctf"

    @property
    def filter(self) -> str:
        return f"{self.field} == {self.value}"

    @property
    def archive(self) -> Path | None:
        """The recording that it is, or is made from."""
        if self.format == "ftrace":
            return RECORDINGS / "ftrace.tar.xz"
        return None if self.generated_as or self.format == "live" else RECORDINGS / f"{self.name}.tar.xz"


KERNEL = Shape("kernel", "kernel", "lttng_statedump_end", "next_tid", 1003, has_targets=True, has_scheduler=True)
SHAPES = {shape.name: shape for shape in (
    KERNEL,
    replace(KERNEL, name="kernel-idx", has_index_files=True),
    Shape("ust", "ust", "shop:started", "status", 500, has_index_files=True),
    Shape("rtos", "rtos", "thread_create", "ret", -11, is_sequential=True),
    # babeltrace2 takes minutes over 100 MB in so many streams.
    Shape("many", "many", "shop:started", "status", 500, most_open_files=256, largest_for_peer=10**8),
    Shape("kernel-busy", "", "lttng_statedump_end", "next_tid", 187, has_scheduler=True),
    Shape("log", "log", "", "", 0, has_targets=True, format="log"),
    Shape("ftrace", "", "", "", 0, is_sequential=True, format="ftrace"),
    Shape("ftrace-long", "ftrace", "", "", 0, is_sequential=True, format="ftrace", largest_for_peer=10**8),
    Shape("live", "", "", "", 0, format="live"),
)}


def files_under(path: str) -> list[Path]:
    return sorted(file for file in (Path(path), *Path(path).rglob("*")) if file.is_file())


@dataclass(frozen=True)
class Trace:
    path: str
    events: int
    begin_ns: int
    end_ns: int

    @property
    def size(self) -> int:
        return sum(file.stat().st_size for file in files_under(self.path))

    def time_at(self, percent: int) -> int:
        return self.begin_ns + (self.end_ns - self.begin_ns) * percent // 100

    def load(self) -> None:
        """Into the page cache."""
        buffer = bytearray(1 << 20)
        for path in files_under(self.path):
            with path.open("rb", buffering=0) as file:
                while file.readinto(buffer):
                    pass

    def evict(self) -> None:
        for path in files_under(self.path):
            with path.open("rb") as file:
                os.fdatasync(file)  # Dirty pages would stay.
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def version_of(command: list[str]) -> str:
    """A digest of a small trace, so that a generator that is rebuilt but writes the same keeps its traces."""
    with tempfile.TemporaryDirectory() as folder:
        output_of(*command, "--size=1000000", f"{folder}/sample")
        return hashlib.sha256(b"".join(file.read_bytes() for file in files_under(folder))).hexdigest()


def generate(generator: Path, folder: Path, shape: Shape, size: int, threads: int) -> Trace:
    """The trace from an earlier run, if that finished writing it; else a new one."""
    command = [str(generator), f"--shape={shape.generated_as}", f"--threads={threads}"]
    command += ["--index"] * shape.has_index_files
    path = folder / f"{shape.name}_{size}_{threads}"
    manifest = path.with_suffix(".json")
    version = version_of(command)
    if not (path.exists() and manifest.exists() and version in manifest.read_text()):
        say(f"writing {path}")
        manifest.unlink(missing_ok=True)
        if path.is_symlink():
            path.unlink()
        shutil.rmtree(path, ignore_errors=True)
        summary = json.loads(output_of(*command, f"--size={size}", str(path)))
        os.sync()  # Or writing it out would compete with what is measured.
        manifest.write_text(json.dumps({"summary": summary, "version": version}))
    return Trace(str(path.resolve()), **json.loads(manifest.read_text())["summary"])


def unpack(tracewalk: str, folder: Path, shape: Shape) -> Trace:
    """Nothing but tracewalk says what a recording holds; the answers group checks that."""
    folder.mkdir(parents=True, exist_ok=True)
    output_of("tar", "--extract", f"--file={shape.archive}", f"--directory={folder}")
    path = str(folder / shape.name / ("trace.dat" if shape.format == "ftrace" else ""))
    info = json.loads(output_of(tracewalk, "info", "--format=json", path))
    return Trace(path, int(output_of(tracewalk, "count", path)), info["begin_ns"], info["end_ns"])


def generate_log(folder: Path, size: int) -> Trace:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"log_{size}.log"
    summary = write_log(path, size)
    os.sync()
    return Trace(str(path.resolve()), **summary)


def generate_trace_dat(tracewalk: str, folder: Path, size: int) -> Trace:
    """The recording, over and over."""
    once = unpack(tracewalk, folder, SHAPES["ftrace"])
    plain, path = folder / "ftrace_6.dat", folder / f"ftrace_{size}.dat"
    output_of("trace-cmd", "convert", "--file-version", "6", "--compression", "none", "-i", once.path, "-o", str(plain))
    period_ns = once.end_ns - once.begin_ns + 10**6
    repeats = repeat_trace_dat(plain, path, size, period_ns)
    os.sync()
    return Trace(str(path.resolve()), once.events * repeats, once.begin_ns, once.end_ns + (repeats - 1) * period_ns)
