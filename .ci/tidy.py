"""Runs clang-tidy on the sources under the given paths.

Most of its time goes into parsing library headers, so the files of one target are read together as
one. A batch that passed is remembered by a hash of all that it includes, and is not read again.
"""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
CONFIG = ROOT / ".clang-tidy"
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "arbiter" / "tidy"

Flags = tuple[str, ...]


def sources_in(compiled: Path) -> list[Path]:
    """The file itself, or the files in one of CMake's unity batches."""
    if compiled.parent.name != "Unity":
        return [compiled]
    return [Path(name) for name in re.findall(r'#include "(.*)"', compiled.read_text())]


def batches(paths: list[Path]) -> list[tuple[Flags, list[Path]]]:
    found: dict[tuple[str, Flags], list[Path]] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        output = words.index("-o")
        target = words[output + 1].split(".dir/")[0]
        flags = tuple(word for word in words[1:output] if word != "-Werror")
        for source in sources_in(Path(entry["file"])):
            if not source.is_relative_to(BUILD) and any(map(source.is_relative_to, paths)):
                found.setdefault((target, flags), []).append(source)
    return [(flags, sorted(sources)) for (_, flags), sources in found.items()]


def fingerprint(flags: Flags, unit: Path) -> str:
    listing = subprocess.run(["g++", *flags, "-M", unit], capture_output=True, text=True).stdout
    digest = hashlib.sha256(CONFIG.read_bytes() + " ".join(flags).replace(str(ROOT), "").encode())
    for name in re.split(r"(?<!\\)\s+", listing.replace("\\\n", "").strip())[1:]:
        digest.update(Path(name.replace("\\ ", " ")).read_bytes().replace(bytes(ROOT), b""))
    return digest.hexdigest() if listing else ""


def findings(flags: Flags, sources: list[Path]) -> str:
    text = "".join(f'#include "{source}"\n' for source in sources)
    name = hashlib.sha256(repr((flags, text)).encode()).hexdigest()
    unit = sources[0] if len(sources) == 1 else BUILD / "tidy" / f"{name}.cpp"
    if len(sources) > 1:
        unit.write_text(text)
    key = fingerprint(flags, unit)
    if key and (PASSED / key).exists():
        return ""
    command = ["clang-tidy-22", "--quiet", f"--config-file={CONFIG}", str(unit), "--", *flags, "-w"]
    result = subprocess.run(command, capture_output=True, text=True)
    report = "" if result.returncode == 0 else result.stdout or result.stderr
    if "[clang-diagnostic-error]" in report and len(sources) > 1:
        clash = next(line for line in report.splitlines() if "[clang-diagnostic-error]" in line)
        print(f"note: reading these files one by one, since together: {clash}", flush=True)
        report = "".join(findings(flags, [source]) for source in sources)
    if key and not report:
        (PASSED / key).touch()
    return report


def main() -> int:
    for folder in (PASSED, BUILD / "tidy"):
        folder.mkdir(parents=True, exist_ok=True)
    work = batches([Path(path).resolve() for path in sys.argv[1:]])
    work.sort(key=lambda batch: -len(batch[1]))
    failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for report in pool.map(lambda batch: findings(*batch), work):
            print(report, end="", flush=True)
            failed += bool(report)
    print(f"clang-tidy: {failed} of {len(work)} targets have findings")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
