"""Uploads to an arena: their forms, receipts and limits, the deadline, and kills."""
import hashlib
import shutil
import sqlite3
import subprocess
import time
import zipfile
from contextlib import closing

from api import refused
from arenas import CRASHES, FUTURE, GOOD, PAST, Arena, messages
from fields import write_files
from folders import python_bot, write
from harness import wait_until

BOT = "import arbiter\nfrom helper import pick\narbiter.play(lambda view, turn: pick(turn))\n"
HELPER = "def pick(turn):\n    return turn.legal_moves[0]\n"
DATABASE = "xdg/arbiter/arbiter.db"


def logged_in(box, **keys):
    arena = Arena(box, **keys)
    box.run("login", "--referee", arena.server.addresses["grpc"], "--code", arena.codes["ada"])
    return arena


def test_a_refused_upload_says_why_and_leaves_the_last_good_version_playing(box):
    arena = logged_in(box)
    (box.path / "good.so").write_bytes(GOOD)
    (box.path / "crashes.so").write_bytes(CRASHES)
    write_files(box.path, {"broken.cpp": "int main() { return undeclared; }\n", "notes.txt": "hi"})
    good = box.json("submit", "cup", "good.so")
    assert (good["version"], good["accepted"]) == (1, True)
    assert good["hash"] == hashlib.sha256(GOOD).hexdigest()
    broken = box.json("submit", "cup", "broken.cpp", status=1)
    assert (broken["version"], broken["accepted"]) == (2, False)
    assert "broken.cpp:1" in broken["log"] and "undeclared" in broken["log"]
    crashed = box.run("submit", "cup", "crashes.so", status=1)
    assert "about to crash" in crashed.stdout and "version 1 is still playing" in crashed.stderr
    assert "as Black: it was killed by SIGSEGV" in crashed.stdout
    assert str(box.path) not in broken["log"] + crashed.stdout
    assert not box.json("submit", "cup", "notes.txt", status=1)["accepted"]
    versions = box.json("arena", "versions", "cup")["versions"]
    assert [(one["version"], one["playing"]) for one in versions] == \
        [(4, False), (3, False), (2, False), (1, True)]
    assert "undeclared" in box.run("arena", "versions", "cup", "--version", 2).stdout
    arena["bob"].upload(CRASHES)
    assert arena.statuses() == {"Ada Example": "latest refused", "Bob Example": "refused",
                                "Cat Example": "not submitted"}


def test_a_folder_an_archive_and_a_file_with_its_imports_come_back_as_they_were_sent(box):
    arena = logged_in(box, game="qubic")
    files = {"bot.py": BOT, "helper.py": HELPER}
    write_files(box.path / "mine", {**files, ".git/config": "x", ".env": "x", "__pycache__/a": "x"})
    with zipfile.ZipFile(box.path / "mine.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr("mine/" + name, text)
    sums = subprocess.run("sha256sum bot.py helper.py | sha256sum", shell=True, check=True,
                          cwd=box.path / "mine", capture_output=True, text=True).stdout
    assert box.json("submit", "cup", "mine")["hash"] == sums.split()[0]
    assert box.json("submit", "cup", "mine.zip")["accepted"]
    write_files(box.path / "mine", {"diary.txt": "not part of it"})
    assert box.json("submit", "cup", "mine/bot.py")["hash"] == sums.split()[0]
    for _ in range(2):
        arena.run("download", "--out", "got")
    assert {path.name: path.read_text() for path in (box.path / "got/ada").iterdir()} == files
    assert "name a new folder" in arena.run("download", "ada", "--version", 2, "--out", "got",
                                            status=1).stderr
    box.run("arena", "download", "cup", "--all", "--out", "own")
    assert (box.path / "own/ada/v2/mine.zip").read_bytes() == (box.path / "mine.zip").read_bytes()


def test_a_build_cannot_read_the_database_or_a_classmates_build(box):
    arena = Arena(box)
    arena["bob"].upload()
    build, = box.path.glob(DATABASE + "-entries/arena-*/*/*/checksum")
    for secret in (box.path / "token", build):
        version = arena["ada"].upload(f'#include "{secret}"\n'.encode(), "bot.cpp")
        assert version.state == messages.VERSION_STATE_REFUSED
        assert secret.read_text().strip()[:20] not in version.log
    assert (box.path / (DATABASE + "-entries")).stat().st_mode & 0o077 == 0


def test_an_upload_with_a_bad_path_or_past_a_limit_makes_no_version(box):
    ada = Arena(box, max_upload_mb=1, uploads_per_hour=3)["ada"]
    for paths in (["../x.py"], ["/x.py"], ["a//x.py"], ["a\\x.py"], [""], ["a\0.py"], ["x" * 256],
                  ["a", "a"], ["a", "a.b", "a/b"], []):
        with refused("INVALID_ARGUMENT"):
            ada.Submit(upload={"files": [{"path": path} for path in paths]})
    with refused("INVALID_ARGUMENT", "main file"):
        ada.Submit(upload={"files": [{"path": "a.py"}], "main": "/etc/a.py"})
    with refused("RESOURCE_EXHAUSTED", "1 MB"):
        ada.send(bytes(2**20 + 1))
    with refused("RESOURCE_EXHAUSTED", "2000 files"):
        ada.Submit(upload={"files": [{"path": str(number)} for number in range(2001)]})
    assert [ada.send(bytes(2**20)).number for _ in range(3)] == [1, 2, 3]
    with refused("RESOURCE_EXHAUSTED", "3 uploads an hour"):
        ada.send()


def test_old_versions_keep_only_their_receipts_but_the_one_that_plays_stays_whole(box):
    arena = Arena(box, kept_versions=2)
    ada = arena["ada"]
    for content in (GOOD + b"1", GOOD + b"2", b"3", b"4", b"5"):
        ada.upload(content)
    versions = ada.ListVersions().versions
    assert [version.pruned for version in versions] == [False, False, True, False, True]
    assert versions[2].hash == hashlib.sha256(b"3").hexdigest()
    assert [one.version.number for one in ada.DownloadVersions(all_versions=True)] == [5, 4, 2]
    page = ada.ListVersions(page_size=2, page_token=ada.ListVersions(page_size=2).next_page_token)
    assert [version.number for version in page.versions] == [3, 2]
    wait_until(lambda: len(list(box.path.glob(DATABASE + "-entries/arena-*/*"))) == 1)


def test_the_deadline_is_the_servers_and_an_extension_covers_one_team(box):
    arena = Arena(box)
    ada, bob, cat = arena["ada"], arena["bob"], arena["cat"]
    receipt = ada.send()
    assert abs(receipt.received_ms - 1000 * time.time()) < 120_000
    arena.operator.UpdateArena(deadline_ms=receipt.received_ms)
    assert ada.checked(1).playing
    with refused("FAILED_PRECONDITION", "the deadline was"):
        ada.send()
    arena.run("team", "Red", "bob", "cat")
    assert arena.json("extend", "bob", "--deadline", FUTURE)["deadline"] == FUTURE
    assert cat.send().number == 1 and bob.send().number == 2
    with refused("FAILED_PRECONDITION"):
        ada.send()
    assert "changes nothing" in arena.run("extend", "bob", "--deadline", PAST).stderr
    with refused("FAILED_PRECONDITION"):
        cat.send()
    (box.path / "mended.so").write_bytes(GOOD)
    assert box.json("submit", "cup", "mended.so", "--for", "ada", *arena.remote())["version"] == 2


def test_every_receipt_is_honoured_after_a_kill_even_past_the_deadline(box):
    students = [f"s{number}" for number in range(8)]
    arena = Arena(box, roster="id\n" + "\n".join(students))
    members = [arena[who] for who in students]
    receipts = [member.send(GOOD + member.token.encode()) for member in members]
    arena.kill()
    box.run("arena", "set", "cup", "--deadline", PAST)
    shutil.rmtree(box.path / (DATABASE + "-entries"))
    arena.start()
    for member, receipt in zip(members, receipts):
        version = member.checked(1)
        assert (version.playing, version.hash, version.received_ms) == \
            (True, receipt.hash, receipt.received_ms)


def test_our_own_trouble_refuses_no_version_and_holds_up_the_final(box):
    arena = logged_in(box)
    arena["bob"].upload()
    cache = box.path / (DATABASE + "-entries")
    arena.kill()
    shutil.rmtree(cache)
    cache.write_text("in the way")
    arena.start()
    (box.path / "good.so").write_bytes(GOOD)
    failed = box.run("submit", "cup", "good.so", "--for", "ada", *arena.remote(), status=1)
    assert "version 1 is stored" in failed.stderr and "no fault of yours" in failed.stderr
    assert "cannot be checked" in arena.run("final", "--early", status=1).stderr
    arena.kill()
    cache.unlink()
    box.run("arena", "final", "cup", "--early", "--db", DATABASE)
    assert box.json("arena", "overview", "cup", "--db", DATABASE)["entrants"][0]["playing"]


def test_builds_that_are_deleted_under_a_server_cost_no_game(box):
    write(box, "staff", {"first.py": python_bot(0)})
    arena = Arena(box, baselines=["staff/first.py"])
    for who in ("ada", "bob"):
        arena[who].upload(python_bot(repr(who)).encode(), "bot.py")
    arena.settled()
    before = len(box.json("games", "list", "--limit", 0)["games"])
    shutil.rmtree(box.path / (DATABASE + "-entries"))
    arena["cat"].upload()
    wait_until(lambda: arena["cat"].entrant().rank)
    arena.settled()
    assert len(box.json("games", "list", "--limit", 0)["games"]) > before
    assert box.json("games", "list", "--result", "forfeit")["games"] == []


def test_a_new_teammate_does_not_bury_an_upload_that_waits_for_its_check(box):
    arena = Arena(box)
    arena.run("team", "Red", "ada", "cat")
    arena["ada"].upload(GOOD + b"older")
    arena.run("team", "Blue", "bob")
    cache = box.path / (DATABASE + "-entries")
    arena.kill()
    shutil.rmtree(cache)
    cache.write_text("in the way")
    arena.start()
    receipt = arena["bob"].send(GOOD + b"newer")
    assert "no longer counts" in arena.run("team", "Blue", "ada").stderr
    cache.unlink()
    assert arena["bob"].checked(receipt.number).playing


def test_salvage_names_a_lost_version_and_the_final_grades_nobody_on_lost_files(box):
    arena = Arena(box)
    for who in ("ada", "bob", "bob", "cat"):
        arena[who].upload()
    box.run("db", "backup", "copy.db")
    with closing(sqlite3.connect(box.path / "copy.db")) as database, database:
        database.execute("UPDATE arena_uploads SET upload = x'' WHERE rowid = 1")
        database.execute("DELETE FROM arena_versions WHERE number = 2")
    losses = box.json("db", "salvage", "new.db", "--db", "copy.db")["arena_losses"]
    assert len(losses) == 2 and "version 2 of 'bob' is lost" in losses
    box.run("db", "check", "--db", "new.db")
    refusal = box.run("arena", "final", "cup", "--early", "--db", "new.db", status=1).stderr
    assert "lost the files of 'Ada Example'" in refusal

    # Bob's first version plays, but his second might have been accepted too.
    box.run("arena", "drop", "cup", "ada", "--db", "new.db")
    refusal = box.run("arena", "final", "cup", "--early", "--db", "new.db", status=1).stderr
    assert "lost the files of 'Bob Example'" in refusal


def test_salvage_names_a_lost_account_and_a_lost_arena(box):
    arena = Arena(box)
    arena["ada"].send()
    box.run("db", "backup", "copy.db")

    def loss_after(damage, saved):
        with closing(sqlite3.connect(box.path / "copy.db")) as database, database:
            database.execute(damage)
        [loss] = box.json("db", "salvage", saved, "--db", "copy.db")["arena_losses"]
        box.run("db", "check", "--db", saved)
        return loss

    assert "the account of 'ada' is lost" in loss_after(
        "DELETE FROM arena_accounts WHERE entrant IN (SELECT entrant FROM arena_versions)", "1.db")
    assert loss_after("DELETE FROM arenas", "2.db") == "a whole arena is lost; accounts in it: 3"


def test_check_backup_and_salvage_cover_the_uploads(box):
    arena = Arena(box)
    for content in (GOOD + b"1", GOOD + b"2"):
        arena["ada"].upload(content)
    box.run("db", "backup", "copy.db")
    box.run("db", "check", "--db", "copy.db")
    with closing(sqlite3.connect(box.path / "copy.db")) as database, database:
        database.execute("UPDATE arena_uploads SET upload = x'' WHERE number = 2")
    assert "version 2 of 'ada'" in box.run("db", "check", "--db", "copy.db", status=1).stdout
    refusal = box.run("arena", "final", "cup", "--early", "--db", "copy.db", status=1).stderr
    assert "lost the files of 'Ada Example'" in refusal
    report = box.json("db", "salvage", "new.db", "--db", "copy.db")
    assert (report["arenas"], report["uploads"], len(report["arena_losses"])) == (1, 1, 1)
    box.run("db", "check", "--db", "new.db")
    arena.flags = ("--db", "new.db")
    arena.start()
    assert [one.upload.files[0].content for one in arena["ada"].DownloadVersions()] == [GOOD + b"1"]
    assert "upload it again" in arena["ada"].entrant().latest.problem


def test_what_is_submitted_is_what_plays_at_home_or_the_student_is_told(box):
    arena = logged_in(box)
    reads = python_bot("open('weights.txt').read() + open('logs/debug.txt', 'a').name")
    write(box, "mine", {"bot.py": reads, "bot (1).py": python_bot(1), "weights.txt": "",
                        "logs/.gitkeep": ""})
    log = box.json("submit", "cup", "mine")["log"]
    assert "its files: bot.py, weights.txt\n" in log and "left out: bot (1).py\n" in log

    write(box, "one", {"bot.py": reads, "weights_v3.txt": "", "logs/": ""})
    (box.path / "one/weights.txt").symlink_to("weights_v3.txt")
    assert "its files: bot.py, weights.txt\n" in box.json("submit", "cup", "one/bot.py")["log"]

    alone = arena["bob"].upload(python_bot("'weights.txt'").encode(), "bot.py")
    assert "named in its code, but missing: weights.txt\n" in alone.log

    write(box, "two", {"a.py": python_bot("f'w{3}.txt'"), "b.py": python_bot(1), "w3.txt": ""})
    assert "a.py was not uploaded" in box.run("submit", "cup", "two/a.py", status=1).stderr


def test_a_login_that_has_lost_its_address_does_not_fall_back_to_the_local_database(box):
    logged_in(box)
    [address] = box.path.glob("xdg/arbiter/logins/*.referee")
    address.write_bytes(address.read_bytes().replace(b"\n", b"\r\n"))
    assert box.json("arena", "versions", "cup") == {"versions": []}
    address.write_text("")
    assert "lost the referee's address" in box.run("arena", "standings", "cup", status=1).stderr


def test_a_link_to_a_plugin_comes_with_the_data_beside_the_link(box):
    arena = logged_in(box)
    write(box, "mine", {"bot.data/book.txt": "f5", "build/": ""})
    (box.path / "mine/build/libbot.so").write_bytes(GOOD)
    (box.path / "mine/bot.so").symlink_to("build/libbot.so")
    box.run("submit", "cup", "mine/bot.so")
    [sent] = arena.operator.DownloadVersions(id="ada")
    assert {file.path for file in sent.upload.files} == {"libbot.so", "libbot.data/book.txt"}


def test_a_file_for_a_courses_interface_comes_with_its_data(box):
    logged_in(box, interface="tjhsst")
    write(box, "mine", {"weights.txt": "0", "strategy.py": """
STEPS = (-11, -10, -9, -1, 1, 9, 10, 11)
FIRST = int(open("weights.txt").read())

class Strategy:
    def best_strategy(self, board, player, best_move, still_running):
        other = "o" if player == "@" else "@"

        def flips(square, step):
            end = square + step
            while board[end] == other:
                end += step
            return end != square + step and board[end] == player

        best_move.value = [square for square in range(11, 89) if board[square] == "."
                           and any(flips(square, step) for step in STEPS)][FIRST]
"""})
    log = box.json("submit", "cup", "mine/strategy.py")["log"]
    assert "its files: strategy.py, weights.txt" in log
