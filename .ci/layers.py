"""Checks that each part of the tree includes and links only what it may."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BASE, CORE, RUNNER, SERVER = (f"referee/{name}" for name in ("base", "core", "runner", "server"))
SHARED = ["proto", "sdk"]

# Each part, with the include roots that it may use. A file belongs to the first part that holds it.
MAY_INCLUDE = {
    BASE: [BASE],
    CORE: [CORE, BASE, *SHARED],
    RUNNER: [RUNNER, CORE, BASE, *SHARED],
    SERVER: [SERVER, RUNNER, CORE, BASE, *SHARED],
    "clients/cli": ["clients", SERVER, RUNNER, CORE, BASE, *SHARED],
    "clients/course/player": ["clients", RUNNER, CORE, BASE, *SHARED],
    "clients/join": ["clients", RUNNER, CORE, BASE, *SHARED],
    "clients": ["clients", BASE, *SHARED],
    "proto": ["proto"],
}

# Headers that a part must not include, with the reason.
THREADS = r"<(thread|future|mutex|condition_variable|semaphore)>|\"threads/"
FORBIDDEN = {
    CORE: [(THREADS, "core has no threads"),
           (r"<(sqlite3|seccomp|spawn|sys/wait)\.h>|<boost/process", "core runs nothing"),
           (r"<grpc", "core serves nothing")],
    RUNNER: [(r"<sqlite3\.h>|<grpc", "the runner stores and serves nothing")],
}
# The referee plays the games of the registry that it is given, so it has none of its own.
SHIPPED_GAMES = r'"games/(?!registry\.hpp)|<arbiter/[^/]+/rules\.hpp>'
for layer in (CORE, RUNNER, SERVER):
    FORBIDDEN.setdefault(layer, []).append((SHIPPED_GAMES, "the referee is given its games"))


def problems(path: Path) -> list[str]:
    part = next(name for name in MAY_INCLUDE if path.is_relative_to(ROOT / name))
    roots = [path.parent, *(ROOT / name for name in MAY_INCLUDE[part])]
    found = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if not (include := re.match(r'#include (<.*?>|".*?")', line)):
            continue
        header = include[1]
        reasons = [why for pattern, why in FORBIDDEN.get(part, []) if re.match(pattern, header)]
        if header.startswith('"') and (
                ".." in header or not any((root / header[1:-1]).exists() for root in roots)):
            reasons.append(f"{part} may include only from {', '.join(MAY_INCLUDE[part])}")
        found += [f"{path.relative_to(ROOT)}:{number}: {header}: {why}" for why in reasons]
    return found


def main() -> int:
    sources = {path for part in MAY_INCLUDE for path in (ROOT / part).rglob("*.[ch]pp")
               if "node_modules" not in path.parts}
    found = [problem for path in sorted(sources) for problem in problems(path)]
    found += [f"{path.relative_to(ROOT)}: arbiter_games: the referee is given its games"
              for path in sorted((ROOT / "referee").rglob("CMakeLists.txt"))
              if re.search(r"\barbiter_games\b", path.read_text())]
    print(*found, f"layers: {len(found)} of the includes and links break a rule", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
