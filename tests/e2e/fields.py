"""Fields of entries for the tests of tournaments."""
import json
import shutil
import sqlite3
from contextlib import closing

from harness import BUILD

RANDOM = BUILD / "lib/arbiter/plugins/random.so"
LADDER = BUILD / "lib/arbiter/plugins/ladder.so"
FAULTY = BUILD / "tests/faulty_plugins"


def hand_in(box, files):
    """The folder "class", with a copy of each file under its new name."""
    for name, original in files.items():
        (box.path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(original, box.path / "class" / name)
    return box.path / "class"


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def ladder_file(box, levels, **settings):
    """A tournament file for the ladder's first levels."""
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    lines += [f'[[entry]]\nplayer = "ladder:level={level + 1}"' for level in range(levels)]
    (box.path / "cup.toml").write_text("\n".join(lines))
    return "cup.toml"


def stored_games(box):
    """How many the sandbox's default database has, which may not be there yet."""
    try:
        uri = f"file:{box.path}/xdg/arbiter/arbiter.db?mode=ro"
        with closing(sqlite3.connect(uri, uri=True)) as database:
            return database.execute("SELECT count(*) FROM games").fetchone()[0]
    except sqlite3.OperationalError:
        return 0
