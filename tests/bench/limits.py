"""`python -m tests.bench.limits [WORD...]`: every command at every stated limit, with 1 GiB to do it in.

Words choose the commands that contain one of them. Needs Linux, which enforces the cap.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench import extremes
from tests.support import COMMAND

SECONDS, BYTES = 20, 2**30


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (3 * SECONDS, 3 * SECONDS))


def holds(line):
    """A refusal holds too, where its line is marked with "!"."""
    words = line.removeprefix("!").split()
    if words[0] == "campaign" and Path(words[2]).exists():  # Each command finds the file at its limit.
        words[2] = shutil.copy(words[2], "copy.toml")
    Path("new.toml").unlink(missing_ok=True)
    with tempfile.TemporaryFile() as errors:
        streams = dict(stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors)
        child = subprocess.Popen([*COMMAND, *words], preexec_fn=capped, **streams)
        _, status, usage = os.wait4(child.pid, 0)
        errors.seek(0)
        said = errors.read().decode()
    code, seconds = os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime
    failed = "fault of its own" in said or "out of memory" in said
    held = seconds <= SECONDS and not failed and code in ((2,) if line.startswith("!") else (0, 1))
    verdict = "" if held else f"  FAILS with {code}: {said[-200:].strip()}"
    print(f"{seconds:5.1f} s {usage.ru_maxrss // 1024:4} MiB  {line}{verdict}", flush=True)
    return held


def main(words):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ |= {"MUSTER_HOME": folder, "LANGUAGE": "en"}
        # A child's peak memory starts at its parent's, so another process makes the files.
        if (maker := os.fork()) == 0:
            extremes.prepare()
            os._exit(0)
        assert os.waitpid(maker, 0)[1] == 0
        chosen = [line for line in extremes.COMMANDS if not words or any(word in line for word in words)]
        return sum(not holds(line) for line in chosen)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
