#!/usr/bin/env python3
"""Prints syscall_tables.h from Debian's linux-libc-dev and linux-libc-dev-{arm64,armhf}-cross.

Usage: syscall_tables.py [FOLDER], where FOLDER stands for /usr in the cross packages.
"""
import re
import subprocess
import sys
import textwrap

FIRST_SHARED = 424


def numbers(header: str, options: list[str]) -> dict[int, str]:
    def preprocess(text: str, mode: str) -> str:
        return subprocess.run(["cpp", mode, *options], input=f"#include <{header}>\n{text}", text=True,
                              capture_output=True, check=True).stdout

    names = sorted(set(re.findall(r"#define __NR_([a-z_0-9]+) ", preprocess("", "-dM")))
                   - {"syscalls", "arch_specific_syscall"})
    expanded = preprocess("".join(f'"{name}" __NR_{name}\n' for name in names), "-P")
    return {sum(map(int, re.findall(r"\d+", value))): name for name, value in re.findall(r'"(\w+)" (.*)', expanded)}


def print_table(name: str, header: str, *options: str) -> None:
    calls = numbers(header, list(options))
    last = max(number for number in calls if number < FIRST_SHARED)
    lines = textwrap.wrap(" ".join(calls.get(number, "-") for number in range(last + 1)), 100)
    print(f"\nstatic const char {name}_calls[] =\n\t\"" + ' "\n\t"'.join(lines) + '";')


def main() -> None:
    usr = sys.argv[1] if len(sys.argv) > 1 else "/usr"
    print('/* Written by syscall_tables.py: system calls in order of number from 0, with "-" for a gap. */')
    print("#pragma once")
    print_table("x86_64", "asm/unistd_64.h")
    print_table("i386", "asm/unistd_32.h")
    print_table("generic", "asm/unistd.h", f"-I{usr}/aarch64-linux-gnu/include")
    print_table("arm", "asm/unistd.h", f"-I{usr}/arm-linux-gnueabihf/include", "-D__ARM_EABI__")


if __name__ == "__main__":
    main()
