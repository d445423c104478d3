"""An arena's leaderboard, challenges and final, and who may see what of their games."""
import pytest

from api import Seat, record, refused
from arenas import (CRASHES, FUTURE, GOOD, PAST, PRINTS, ROSTER, Arena, arena_file, csv_rows,
                    messages)
from fields import stored_games
from harness import BUILD, wait_until

# It passes its check, and fails as Black after this opening.
OPENING = "f5 d6 c3 d3 c4 f4"
FRAGILE = b"""import arbiter
def choose(position, turn):
    print("my secret log")
    turn.report(depth=77)
    if list(turn.history) == "f5 d6 c3 d3 c4 f4".split():
        raise ValueError("my secret fault")
    return turn.legal_moves[0]
arbiter.play(choose)
"""
RUBRIC = '[build]\npoints = 10\n[[baseline]]\nplayer = "random"\nscore = 2\npoints = 5\n'
CANVAS = ("Student,ID,Section,cup (7)\nPoints Possible,,,30\n"
          '"Example, Ada",1,A,\n"Example, Bob",2,A,\n"Example, Cat",3,B,\n"Example, Dan",4,B,\n')


def ratings(board):
    return {row.name: (row.rating.games, round(row.rating.rating)) for row in board.rows}


def played_challenge(member, opponent):
    asked = member.Challenge(opponent=opponent).pairing

    def played():
        return [one for one in member.ListPairings(page_size=1000).pairings
                if one.challenge and one.time_ms == asked.time_ms and not one.waiting]
    return wait_until(played)[0]


def test_the_leaderboard_settles_under_pseudonyms_and_is_the_same_after_a_kill(box):
    arena = Arena(box, baselines=["ladder:level=5"], anchor="random", anchor_rating=1000)
    ada = arena["ada"]
    ada.upload()
    board = arena.settled()
    assert board.rows[0].name == "ladder:level=5" and board.rows[0].rank == 1
    assert ratings(board)["random"][1] == 1000
    mine, = [row for row in ada.GetLeaderboard().leaderboard.rows if row.mine]
    assert mine.name == ada.entrant().pseudonym
    assert mine.rating.low < mine.rating.rating < mine.rating.high and mine.rating.games > 20
    assert abs(mine.rating.rating - 1000) < 250
    for caller in (ada, arena.stranger):
        shown = str(caller.GetLeaderboard()) + str(caller.api.ListGames())
        assert "Example" not in shown and '"ada"' not in shown
    players = arena.json("standings")["players"]
    assert [(one["version"], one["games"]) for one in players if one["name"] == "Ada Example"] == \
        [(1, mine.rating.games)]

    played = stored_games(box)
    arena.kill()
    arena.start()
    ada.upload()  # the same program keeps its games
    assert ratings(arena.settled()) == ratings(board) and stored_games(box) == played
    ada.upload(GOOD + b"changed")
    arena.settled()
    assert stored_games(box) > played
    assert all(version.rating.HasField("rating") for version in ada.ListVersions().versions)


@pytest.mark.parametrize("game", ["battleship", "blackjack"])
def test_a_challenge_is_played_and_can_be_replayed_in_a_game_with_secrets(box, game):
    arena = Arena(box, game=game, challenges_per_hour=1)
    ada, bob = arena["ada"], arena["bob"]
    with refused("FAILED_PRECONDITION", "upload one first"):
        ada.Challenge(opponent="anyone")
    ada.upload()
    bob.upload()
    with refused("NOT_FOUND"):
        ada.Challenge(opponent="bob")
    with refused("INVALID_ARGUMENT", "your own"):
        ada.Challenge(opponent=ada.entrant().pseudonym)
    pairing = played_challenge(ada, bob.entrant().pseudonym.lower())
    assert len(pairing.games) == 2 and ada.api.GetGame(game_id=pairing.games[0].game_id).game.moves
    theirs, = [one for one in bob.ListPairings(page_size=1000).pairings if one.challenge]
    assert theirs.score == 1 - pairing.score
    with refused("RESOURCE_EXHAUSTED", "1 challenges an hour"):
        ada.Challenge(opponent=bob.entrant().pseudonym)


def test_a_log_a_report_and_a_fault_reach_only_their_owner_and_the_staff(box):
    (box.path / "opening.txt").write_text(OPENING)
    arena = Arena(box, baselines=["random"], openings="opening.txt")
    ada, bob = arena["ada"], arena["bob"]
    assert ada.upload(FRAGILE, "bot.py").playing

    def forfeited():
        return [game.game_id for pairing in ada.ListPairings().pairings for game in pairing.games
                if game.ending == record.ENDING_CRASH]

    def finished():
        return [game.game_id for pairing in ada.ListPairings().pairings for game in pairing.games
                if game.ending == record.ENDING_FINISHED]

    games = [wait_until(forfeited)[0], wait_until(finished)[0]]

    def seen_by(member):
        api = member.api
        replies = [api.ListRecords(), api.ListGames()]
        for game in games:
            replies += [api.GetRecord(game_id=game), api.GetGame(game_id=game),
                        *api.WatchGame(game_id=game)]
        text = "".join(map(str, replies))
        return [secret in text for secret in ("my secret log", "my secret fault", "depth: 77")]

    assert seen_by(ada) == seen_by(arena["instructor"]) == [True, True, True]
    assert seen_by(bob) == seen_by(arena.stranger) == [False, False, False]
    (box.path / "ada.token").write_text(ada.token)
    assert "my secret log" in box.run("arena", "games", "cup", "--log", games[0],
                                      *arena.remote("ada.token")).stdout
    wait_until(lambda: arena.statuses()["Ada Example"] == "forfeiting")


def test_a_student_plays_their_own_bot_by_hand(box):
    arena = Arena(box)
    ada = arena["ada"]
    ada.upload(PRINTS)
    with refused("PERMISSION_DENIED"):
        arena["bob"].PlayOwnBot(id="ada")
    opened = ada.PlayOwnBot(seat=1)
    ada.upload()  # the game keeps the version that it began with
    view = Seat(ada.api, opened.game_id, opened.ticket.seat_token).play_out()
    assert view.result.ending == record.ENDING_FINISHED and view.casual
    assert "caught" in ada.api.GetRecord(game_id=opened.game_id).record.seats[0].log
    assert not arena["bob"].api.GetRecord(game_id=opened.game_id).record.seats[0].log


def test_the_final_grades_each_last_accepted_version_into_the_course_systems_file(box):
    (box.path / "rubric.toml").write_text("extra_games = 0\n" + RUBRIC)
    arena = Arena(box, roster=CANVAS, rubric="rubric.toml", format="gauntlet", games=20)
    ada, bob, cat = arena["1"], arena["2"], arena["3"]
    ada.upload()
    ada.upload(CRASHES)
    cat.upload(CRASHES)
    arena.run("add", "5", "--name", "Example, Eve")
    arena.run("extend", "2", "--deadline", FUTURE)
    assert "the class may upload until" in arena.run("final", status=1).stderr
    arena.run("set", "--deadline", PAST)
    assert "'Example, Bob' may upload until" in arena.run("final", status=1).stderr

    def grades(*flags):
        arena.run("final", "--gradebook", "upload.csv", *flags)
        rows = csv_rows((box.path / "upload.csv").read_text())[1:]
        return {row["ID"]: row["cup (7)"] for row in rows}

    assert grades("--early") == {"1": "30", "2": "", "3": "0", "4": "", "5": ""}
    with refused("FAILED_PRECONDITION", "not been published"):
        ada.GetFinalReport(report="FINAL_REPORT_FEEDBACK")
    assert not ada.entrant().HasField("grade")

    bob.send()  # the final waits for its check
    arena.run("extend", "2", "--deadline", "none")
    arena.operator.StartFinal()
    arena.kill()
    arena.start()
    assert grades() == {"1": "30", "2": "30", "3": "0", "4": "", "5": ""}
    assert {one["name"] for one in arena.json("final")["players"]} == \
        {"Example, Ada", "Example, Bob", "random"}
    assert "Example" not in str(arena.stranger.api.GetTournament(name="cup-final"))
    arena.run("set", "--publish")
    assert ada.entrant().grade.points == 15
    for fields in ({"report": "FINAL_REPORT_GRADEBOOK"},
                   {"report": "FINAL_REPORT_FEEDBACK", "id": "2"}):
        with refused("PERMISSION_DENIED"):
            ada.GetFinalReport(**fields)
    if (BUILD / "share/arbiter/feedback.html").exists():
        own = box.path / "pages/1.html"
        own.parent.mkdir()
        own.write_text("the instructor's own")
        arena.run("final", "--feedback", "pages")
        page = cat.GetFinalReport(report="FINAL_REPORT_FEEDBACK").content
        assert page.splitlines()[1:] == (box.path / "pages/3.html").read_bytes().splitlines()[1:]
        assert b"Example, Cat" in page and b"about to crash" in page and b"Example, Ada" not in page
        arena.run("drop", "3")
        arena.run("final", "--feedback", "pages")
        assert own.read_text() == "the instructor's own"
        assert sorted(path.name for path in own.parent.iterdir()) == \
            ["1 (2).html", "1.html", "2.html", "4.html", "5.html"]


def test_the_staff_need_no_server_and_a_team_gets_one_grade(box):
    (box.path / "class.csv").write_text("id,name,team\nada,Ada,Red\nbob,Bob,Red\ncat,Cat,\n")
    (box.path / "good.so").write_bytes(GOOD)
    created = box.json("arena", "create", arena_file(box, deadline=PAST, roster="class.csv"))
    assert all(account["code"] for account in created["accounts"])
    for who in ("ada", "cat"):
        box.run("submit", "cup", "good.so", "--for", who)
    box.run("arena", "final", "cup", "--gradebook", "grades.csv")
    rows = csv_rows((box.path / "grades.csv").read_text())
    ada, bob, cat = sorted(rows, key=lambda row: row["id"])
    assert ada["pseudonym"] == bob["pseudonym"] != cat["pseudonym"]
    assert (bob["name"], bob["games"], stored_games(box)) == ("Bob", "2", 2)
    on_leaderboard = {row["pseudonym"] for row in box.json("arena", "standings", "cup")["players"]}
    assert on_leaderboard == {ada["pseudonym"], cat["pseudonym"]}

    box.run("submit", "cup", "good.so", "--for", "cat")
    assert "latest changes" in box.run("arena", "set", "cup", "--publish").stderr


def test_new_settings_start_the_leaderboard_afresh_and_keep_the_versions(box):
    arena = Arena(box, roster=ROSTER, names=True)
    arena["ada"].upload()
    arena.run("set", "--file", arena_file(box, "other", baselines=["ladder:level=5"], names=True))
    assert [row.name for row in arena.settled().rows] == ["ladder:level=5", "Ada Example"]
    assert arena["ada"].entrant().status == messages.ENTRANT_STATUS_PLAYING
    refusal = arena.run("set", "--file", arena_file(box, "other", game="qubic"), status=1)
    assert "cannot change" in refusal.stderr


def test_namesakes_are_each_told_their_own_name_on_the_leaderboard(box):
    arena = Arena(box, roster="id,name\nada,Wei Zhang\nbob,Wei Zhang\n", names=True)
    assert arena["ada"].GetArena().account.pseudonym == "Wei Zhang"
    seen = arena["bob"].GetArena()
    assert {seen.account.pseudonym, seen.entrant.pseudonym, seen.entrant.members[0].pseudonym,
            arena["bob"].api.GetSession().accounts[0].pseudonym} == {"Wei Zhang (2)"}


def test_an_accepted_version_that_can_no_longer_play_stops_the_final(box):
    arena = Arena(box)
    arena["bob"].upload()
    hungry = b"""import arbiter
TABLE = b"x" * (200 << 20)
__import__("time").sleep(0.5)
arbiter.play(lambda view, turn: turn.legal_moves[0])
"""
    assert arena["ada"].upload(hungry, "bot.py").state == messages.VERSION_STATE_ACCEPTED

    def final_with(*flags, status):
        arena.kill()
        arena.flags = flags
        arena.start()
        return arena.run("final", "--early", "--gradebook", "grades.csv", status=status)

    stopped = final_with("--max-memory", 64, status=1)
    assert "version 1 of 'Ada Example' was accepted, but now" in stopped.stderr
    assert not (box.path / "grades.csv").exists()
    final_with(status=0)
    assert "Ada Example" in (box.path / "grades.csv").read_text()
