#!/usr/bin/env python3
"""Checks that every file of a folder gives the same facts from a pack, plain and cooked, as from the folder.

    corpus.py PATH_TO_KITLOFT DIR [--check PROGRAM]

With --check, it also runs `PROGRAM KITLOFT --corpus DIR`, with a KITLOFT that reads each file from the cooked pack.
"""
import argparse
import shlex
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def facts(kitloft: Path, root: Path, name: str) -> tuple[int, str, str]:
    """The exit status, the facts and the messages, with the root's own name taken out."""
    command = [str(kitloft), "inspect", "--json", "--root", str(root), "--", name]
    done = subprocess.run(command, capture_output=True, errors="replace", cwd=root if root.is_dir() else root.parent)
    return done.returncode, done.stdout.replace(str(root), "ROOT"), done.stderr.replace(str(root), "ROOT")


def as_cooked(result: tuple[int, str, str]) -> tuple[int, str, str]:
    """A cooked picture is whole, so it does not repeat the warnings about its original's wrapping."""
    status, found, messages = result
    kept = (line for line in messages.splitlines(keepends=True) if "The picture is loaded all the same" not in line)
    return status, found, "".join(kept)


def differences(kitloft: Path, folder: Path, plain: Path, cooked: Path, name: str) -> tuple[bool, list[str]]:
    """Whether the file loads from the folder, and how each pack differs."""
    original = facts(kitloft, folder, name)
    pairs = [(plain, facts(kitloft, plain, name), original),
             (cooked, as_cooked(facts(kitloft, cooked, name)), as_cooked(original))]
    faults = [f"{name}: {pack.name} gives {got}, not {wanted}" for pack, got, wanted in pairs if got != wanted]
    return original[0] == 0, faults


def check_from_pack(check: Path, kitloft: Path, folder: Path, pack: Path) -> list[str]:
    """The program calls `kitloft COMMAND FILE OPTIONS`, which becomes a call on that file's name in the pack."""
    wrapper = pack.with_name("kitloft")
    tool, prefix, root = (shlex.quote(word) for word in (str(kitloft), f"{folder}/", str(pack)))
    wrapper.write_text(f"""#!/bin/sh
command=$1 name=${{2#{prefix}}}
shift 2
exec {tool} "$command" --root {root} "$@" -- "$name"
""")
    wrapper.chmod(0o755)
    passed = subprocess.run([check, wrapper, "--corpus", folder], cwd=pack.parent).returncode == 0
    return [] if passed else [f"{check} fails on {pack.name}"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kitloft", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--check", type=Path, metavar="PROGRAM")
    args = parser.parse_args()
    kitloft, folder = args.kitloft.resolve(), args.folder.resolve()
    names = sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())

    with tempfile.TemporaryDirectory() as scratch:
        plain, cooked = Path(scratch).resolve() / "plain.zip", Path(scratch).resolve() / "cooked.zip"
        pack = [str(kitloft), "pack", str(folder), "--all", "--quiet", "-o"]
        subprocess.run([*pack, str(plain)], check=True)
        subprocess.run([*pack, str(cooked), "--cook"], check=True)
        with zipfile.ZipFile(cooked) as archive:
            faults = [f"{name}: Python reads other bytes" for name in names
                      if archive.read(name) != (folder / name).read_bytes()]
            copies = len(archive.namelist()) - len(names)
        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(lambda name: differences(kitloft, folder, plain, cooked, name), names))
        if args.check:
            faults += check_from_pack(args.check.resolve(), kitloft, folder, cooked)

    faults += [fault for _, found in results for fault in found]
    loaded = sum(loads for loads, _ in results)
    for fault in faults:
        print(fault)
    print(f"{len(names)} files, of which {loaded} load, and {copies} cooked files: {len(faults)} differences")
    return 1 if faults or not loaded else 0


if __name__ == "__main__":
    sys.exit(main())
