"""An entry is graded on its own code: its version covers all that its build can read."""
import shutil
import subprocess

import pytest

from fields import LADDER, RANDOM, hand_in, stored_games
from harness import wait_until

# Plays a legal move if HONEST, or else an illegal one. In C, which compiles in no time.
BOT = """#include <arbiter/plugin.h>
%s
static void choose(void* player, const ArbiterTurn* turn, const ArbiterHost* host) {
  const ArbiterText nonsense = {"z9", 2};
  host->answer(host->context, HONEST ? turn->legal_moves[0] : nonsense);
}
const ArbiterPlugin* arbiter_plugin(void) {
  static const ArbiterPlugin plugin = {sizeof plugin, ARBITER_ABI_VERSION, {"*", 1},
                                       .choose = choose};
  return &plugin;
}
"""


def write(box, name, text):
    path = box.path / "class" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def run(box, *flags):
    return box.json("tournament", "run", "class", "--games", 2, *flags)


def cheats(result):
    assert result["excluded"] == []
    return [player["name"] for player in result["players"] if player["illegal"]]


@pytest.mark.parametrize("name", ["build/style.h", ".hidden/style.h", "my style.md", "README",
                                  ".git/style.h", "other.data/style.h"])
def test_folders_that_differ_only_in_an_included_file_play_their_own_code(box, name):
    for author, honest in (("ann", 1), ("bob", 0)):
        write(box, f"{author}/bot.c", BOT % f'#include "{name}"')
        write(box, f"{author}/{name}", f"#define HONEST {honest}\n")
    assert cheats(run(box)) == ["bob"]


def test_a_header_that_is_a_link_counts_as_the_file_that_it_leads_to(box):
    for author, style in (("ann", "honest.h"), ("bob", "cheat.h")):
        folder = write(box, f"{author}/bot.c", BOT % '#include "style.h"').parent
        write(box, f"{author}/honest.h", "#define HONEST 1\n")
        write(box, f"{author}/cheat.h", "#define HONEST 0\n")
        (folder / "style.h").symlink_to(style)
    assert cheats(run(box)) == ["bob"]


def test_a_link_to_another_students_file_leads_nowhere(box):
    hand_in(box, {"ann.so": RANDOM, "cy.so": LADDER})
    secret = write(box, "dee/secret.h", "#define HONEST 1\n#warning swordfish\n")
    (write(box, "bob/bot.c", BOT % '#include "style.h"').parent / "style.h").symlink_to(secret)
    reasons = {entry["name"]: entry["reason"] for entry in run(box)["excluded"]}
    assert "style.h: No such file" in reasons["bob"] and "swordfish" not in reasons["bob"]


def test_a_new_write_up_or_commit_is_not_a_new_version(box):
    hand_in(box, {"ann.so": RANDOM})
    write(box, "bob/bot.c", BOT % "#define HONEST 1")
    first = run(box)
    for name in ("README.md", ".git/HEAD", "build/bot.o"):
        write(box, f"bob/{name}", "new")
    assert run(box) == first and stored_games(box) == 2


@pytest.mark.parametrize("name", ["entry.so", "entry.data/book", "checksum"])
def test_a_damaged_build_is_built_again(box, name):
    hand_in(box, {"ann.so": RANDOM})
    write(box, "bob.c", BOT % "#define HONEST 1")
    write(box, "bob.data/book", "f5")
    first = run(box)
    book, = box.path.glob("xdg/arbiter/arbiter.db-entries/*/entry.data/book")
    damaged = book.parents[1] / name
    damaged.write_bytes(b"")
    assert run(box) == first and damaged.read_bytes()
    shutil.rmtree(book.parent)
    assert run(box) == first and book.read_text() == "f5"


def test_a_shard_refuses_a_damaged_build_and_a_new_plan_mends_it(box):
    hand_in(box, {"ann.so": RANDOM, "bob.so": LADDER})
    plan = ["tournament", "plan", "class", "--games", 2, "--shards", 1, "--to", "work"]
    box.run(*plan)
    next(box.path.glob("work/**/entry.so")).write_bytes(b"")
    assert "is damaged" in box.run("tournament", "shard", "work", 0, status=1).stderr
    box.run(*plan)
    box.run("tournament", "shard", "work", 0)
    assert cheats(box.json("tournament", "merge", "work")) == []


def test_a_confined_run_does_not_use_what_a_trusted_one_built(box):
    hand_in(box, {"ann.so": RANDOM, "cy.so": LADDER})
    (box.path / "private.h").write_text("#define HONEST 1\n")
    write(box, "bob.c", BOT % f'#include "{box.path}/private.h"')
    assert cheats(run(box, "--trusted")) == []
    assert [entry["name"] for entry in run(box)["excluded"]] == ["bob"]


@pytest.mark.parametrize("change", ["echo $((n += 1)) >> notes.txt",
                                    "echo > tmp$((n += 1)); rm tmp$n"])
def test_an_entry_that_keeps_changing_does_not_stop_the_others(box, change):
    hand_in(box, {"ann.so": RANDOM, "cy.so": LADDER})
    folder = write(box, "bob/bot.c", BOT % "#define HONEST 1").parent
    write(box, "bob/big.bin", "\0" * (8 << 20))
    box.processes.append(
        subprocess.Popen(["sh", "-c", f"echo > begun; while :; do {change}; done"], cwd=folder))
    wait_until((folder / "begun").exists)
    result = run(box)
    assert result["games"] >= 2
    assert all("kept changing" in entry["reason"] for entry in result["excluded"])


def test_long_names_and_loops_of_links_do_not_stop_the_others(box):
    hand_in(box, {"ann.so": RANDOM})
    honest = BOT % "#define HONEST 1"
    write(box, f"bob/{'b' * 253}.c", honest)
    for number in range(150):
        write(box, f"deep/{('d' * 200 + '/') * 5}{number}.c", "")
    write(box, "deep/bot.c", honest)
    write(box, "loops/bot.c", honest + '// "build/x.md"')
    folder = write(box, "loops/build/x.md", '"a/x.md" "b/x.md"').parent
    for name in "ab":
        (folder / name).symlink_to(".")
    reasons = {entry["name"]: entry["reason"] for entry in run(box)["excluded"]}
    assert sorted(reasons) == ["deep", "loops"]
    assert "limit of 500 bytes" in reasons["deep"] and "limit of 10000 files" in reasons["loops"]


def test_the_copy_of_an_entry_is_neither_setuid_nor_open_to_others(box):
    hand_in(box, {"ann.so": RANDOM, "bob.so": LADDER})
    write(box, "bob.data/book", "f5").chmod(0o6777)
    run(box)
    book, = box.path.glob("xdg/arbiter/arbiter.db-entries/*/entry.data/book")
    assert book.stat().st_mode & 0o7777 == 0o644


def test_a_players_name_in_another_letter_case_is_the_same_version(box):
    (box.path / "cup.toml").write_text('[[entry]]\nname = "a"\nplayer = "Random"\n'
                                       '[[entry]]\nname = "b"\nplayer = "random"\n')
    first, second = box.json("tournament", "run", "cup.toml", "--games", 2)["players"]
    assert first["version"] == second["version"]
