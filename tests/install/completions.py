#!/usr/bin/env python3
"""usage: completions.py bash|zsh SCRIPT PROGRAM

Presses Tab in a real interactive shell, and prints each command line that does not come out as it should.
"""
import os
import pty
import select
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

PROMPT = b"<ready>"
PATIENCE = 60
FILES = ["odd name's $HOME *.log", 'quote"d;date.log', "café.log", "14:02=x.log", "folder.txt", "zz top/trace.dat",
         "folder one/metadata", "printer.log", "rules.yaml"]
# What is typed, and the arguments that the shell then has.
CASES = [
    ("slo\t", ["slowest"]),
    ("bookmark imp\t", ["bookmark", "import"]),
    ("control add-ch\t", ["control", "add-channel"]),
    ("--clock-gmt state uns\t", ["--clock-gmt", "state", "unset"]),
    ("print --rev\t", ["print", "--reverse"]),
    ("count --rev\t", ["count", "--rev"]),
    ("print --format j\t", ["print", "--format", "json"]),
    ("print --format=j\t", ["print", "--format=json"]),
    ("print --begin=14:02 --filter 'a == b' --format c\t", ["print", "--begin=14:02", "--filter", "a == b", "--format", "csv"]),
    ("print --format  rules.yaml" + "\x02" * len(" rules.yaml") + "n\t", ["print", "--format", "none", "rules.yaml"]),
    ("slowest --spans sy\t", ["slowest", "--spans", "syscall"]),
    ("--keymap vi\t", ["--keymap", "vim"]),
    ("--input-format logc\t", ["--input-format", "logcat"]),
    ("--provider=ru\t", ["--provider=rules.yaml"]),
    ("print --limit ru\t", ["print", "--limit", "ru"]),
    ("printe\t", ["printer.log"]),
    ("od\t", [FILES[0]]),
    ("count odd\\ n\t", ["count", FILES[0]]),
    ("count quo\t", ["count", FILES[1]]),
    ("count caf\t", ["count", FILES[2]]),
    ("count 14\t", ["count", FILES[3]]),
    ("count 'zz t\ttr\t", ["count", FILES[5]]),
    ("count ~/zz\ttr\t", ["count", "{home}/" + FILES[5]]),
    ("record --output fol\tnew", ["record", "--output", "folder one/new"]),
    ("record -- tracewal\t", ["record", "--", "tracewalk"]),
]


def type_line(terminal: int, line: str) -> None:
    """Waits for the prompt that follows the line's own output."""
    os.write(terminal, f"{line}\x05; printf '<%s>' done\n".encode())
    wait_for_prompt(terminal, after=b"<done>")


def wait_for_prompt(terminal: int, after: bytes = b"") -> None:
    seen = b""
    while after not in seen or PROMPT not in seen[seen.index(after):]:
        if not select.select([terminal], [], [], PATIENCE)[0]:
            sys.exit(f"the shell stopped after {seen!r}")
        seen += os.read(terminal, 4096)


def start_shell(shell: str, script: Path, home: Path) -> tuple[int, int]:
    shutil.copy(script, home / ".bin/_tracewalk")
    options, setup = {
        "bash": (["--norc"], f"source {shlex.quote(str(script))}"),
        "zsh": (["-f"], "bindkey -e; fpath=(~/.bin $fpath); autoload compinit; compinit -u -D"),
    }[shell]
    child, terminal = pty.fork()
    if child == 0:
        os.chdir(home)
        os.execvpe(shell, [shell, *options, "-i"], os.environ | {
            "HOME": str(home), "PATH": f"{home}/.bin:{os.environ['PATH']}", "PS1": PROMPT.decode(), "TERM": "xterm",
            "LC_ALL": "C.UTF-8", "INPUTRC": "/dev/null", "HISTFILE": ""})
    wait_for_prompt(terminal)
    type_line(terminal, setup)
    type_line(terminal, r"""keep() { shift; printf '%s\0' "$@" >~/.arguments; }""")
    return child, terminal


def main(shell: str, script: Path, program: Path, home: Path) -> int:
    for name in FILES:
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).touch()
    (home / ".bin").mkdir()
    (home / ".bin/tracewalk").symlink_to(program)
    child, terminal = start_shell(shell, script, home)
    status = 0
    for typed, expected in CASES:
        type_line(terminal, f"tracewalk {typed}\x01keep ")
        found = (home / ".arguments").read_text(encoding="utf-8").split("\0")[:-1]
        if found != [word.format(home=home) for word in expected]:
            print(f"{shell}: {typed!r} gave {found}, not {expected}")
            status = 1
    os.close(terminal)
    os.waitpid(child, 0)
    return status


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(sys.argv[1], Path(sys.argv[2]).absolute(), Path(sys.argv[3]).absolute(), Path(scratch)))
