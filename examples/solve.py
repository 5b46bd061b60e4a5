"""Solves puzzles by running pushturn and reading its JSON lines.

Usage: python3 solve.py FILE, with pushturn on the PATH.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any


def solve(puzzles: bytes, time: str = "1s") -> list[dict[str, Any]]:
    """One result for each puzzle in `puzzles`, the content of any file that pushturn reads."""
    command = ["pushturn", "solve", "-", "--json", "--quiet", "--time", time]
    done = subprocess.run(command, input=puzzles, capture_output=True, check=False)
    # Exit code 1 only says that some puzzle was not solved, which its result tells too.
    if done.returncode not in (0, 1):
        raise RuntimeError(done.stderr.decode())
    return [json.loads(line) for line in done.stdout.splitlines()]


if __name__ == "__main__":
    for result in solve(Path(sys.argv[1]).read_bytes()):
        answer = result.get("solution") or result.get("ops") or result.get("message")
        print(result["level"], result["status"], answer)
