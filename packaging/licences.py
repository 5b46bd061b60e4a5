"""Prints the licences of the crates and fonts that are linked into the program for one target."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

LICENCE_FILE = re.compile(
    r"licen[cs]e|copying|copyright|notice|^[ou]fl\b", re.IGNORECASE
)
INTRODUCTION = """\
pushturn contains the Rust standard library (MIT or Apache-2.0), SQLite (public domain) and, on
Windows, the MinGW-w64 runtime (public domain and ZPL-2.1) and libgcc (GPL-3.0 with the GCC Runtime
Library Exception). It also contains these crates, whose licence files follow the list. A crate that
ships no such file is under the standard text of the licence named here.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_crates(target: str) -> list[dict[str, Any]]:
    tree = cargo(
        "tree", "-e", "normal,no-proc-macro", "--prefix", "none", "--target", target
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(
        cargo("metadata", "--format-version", "1", "--filter-platform", target)
    )
    return [
        crate
        for crate in metadata["packages"]
        if crate["source"] and (crate["name"], "v" + crate["version"]) in linked
    ]


def licence_texts(folder: Path) -> set[str]:
    files = [path for path in folder.rglob("*") if LICENCE_FILE.search(path.name)]
    # A font's licence may be named after the font.
    files += folder.glob("fonts/*.txt")
    return {
        path.read_text(encoding="utf-8", errors="replace").strip()
        for path in files
        if path.is_file() and path.suffix != ".rs"
    }


def main() -> None:
    print(INTRODUCTION)
    holders: dict[str, list[str]] = {}
    for crate in linked_crates(sys.argv[1]):
        print(
            crate["name"],
            crate["version"],
            f"({crate['license']})",
            crate["repository"] or "",
        )
        for text in sorted(licence_texts(Path(crate["manifest_path"]).parent)):
            holders.setdefault(text, []).append(crate["name"])
    for text, names in holders.items():
        print(f"\n{'=' * 80}\n{', '.join(names)}\n{'=' * 80}\n\n{text}")


if __name__ == "__main__":
    main()
