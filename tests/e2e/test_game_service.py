"""Playing through gRPC."""
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import grpc
import pytest

from api import PERSON, PROGRAM, Referee, Seat, operator, record, refused
from harness import wait_until

ADA = {"name": "ada"}


@pytest.fixture
def server(box):
    return box.serve()


@pytest.fixture
def referee(server):
    return Referee(server)


def my_turn(seat):
    return wait_until(lambda: (view := seat.view()).legal_moves and view)


def rated_game(referee, kind=PERSON, **fields):
    created = referee.CreateGame(seats=[{**kind, **ADA, **fields}, {**kind, "open": True}])
    joined = referee.JoinGame(game_id=created.game_id, name="bob",
                              invitation=created.invitations[0].code)
    return [Seat(referee, created.game_id, ticket.seat_token)
            for ticket in (created.tickets[0], joined.ticket)]


def test_many_people_play_plugins_at_once_and_every_game_is_listed(referee):
    seats = [referee.create(PERSON, "random")[0] for _ in range(12)]
    with ThreadPoolExecutor(12) as pool:
        ends = list(pool.map(Seat.play_out, seats))
    assert {end.result.ending for end in ends} == {record.ENDING_FINISHED}
    assert {sum(end.result.scores) for end in ends} == {64}
    first = referee.ListGames(page_size=7)
    second = referee.ListGames(page_size=7, page_token=first.next_page_token)
    assert [game.id for game in [*first.games, *second.games]] == list(range(12, 0, -1))
    assert not second.next_page_token


def test_a_persons_illegal_move_is_refused_and_a_programs_forfeits(referee):
    person, = referee.create(PERSON, "random")
    with refused("INVALID_ARGUMENT", "a1 flips nothing"):
        person.move("a1")
    person.move("F5")
    assert person.view().moves[0].text == "f5"

    program, = referee.create(PROGRAM, "random")
    program.move("a1")
    result = program.view().result
    assert (result.ending, result.winner) == (record.ENDING_ILLEGAL_MOVE, 1)
    assert "'a1'" in result.reason and "a b c d e f g h" in result.fault.position


def test_a_retry_cannot_move_twice(referee):
    black, white = rated_game(referee)
    black.MakeMove(turn=0, move="f5")
    black.MakeMove(turn=0, move="f5")
    with refused("FAILED_PRECONDITION", "not your turn"):
        black.MakeMove(turn=1, move="d6")
    white.MakeMove(turn=1, move="d6")
    with refused("FAILED_PRECONDITION", "turn 0"):
        black.MakeMove(turn=0, move="c3")
    assert [move.text for move in black.view().moves] == ["f5", "d6"]


def test_a_watcher_resumes_after_a_sequence_number(referee):
    black, white = rated_game(referee)
    seen = black.move("f5").sequence
    updates = referee.WatchGame(game_id=black.game_id, after_sequence=seen)
    white.ResignGame()
    views = [update.game for update in updates]
    assert all(view.sequence > seen and not view.legal_moves for view in views)
    assert (views[-1].result.ending, views[-1].result.winner) == (record.ENDING_RESIGNED, 0)


def test_a_caller_who_does_not_move_loses_on_time(referee):
    black, _ = rated_game(referee, clock={"move_limit_us": 50_000})
    *_, last = black.WatchGame()
    assert (last.game.result.ending, last.game.result.loser) == (record.ENDING_TIMEOUT, 0)


def test_aborting_is_free_only_before_ones_first_move(referee):
    black, white = rated_game(referee)
    black.move("f5")
    white.AbortGame()
    assert black.view().result.ending == record.ENDING_ABORTED
    assert not referee.GetProfile(name="ada").known

    black, white = rated_game(referee)
    black.move("f5")
    black.AbortGame()
    assert black.view().result.ending == record.ENDING_RESIGNED
    assert referee.GetProfile(name="ADA").profile.losses == 1
    assert referee.GetProfile(name="bob").profile.wins == 1


def test_undo_redo_and_hints_are_for_casual_games(referee):
    person, = referee.create(ADA, "adaptive")
    person.move("f5")
    before = my_turn(person)
    person.UndoMove()
    assert not person.view().moves
    person.RedoMove()
    after = person.view()
    assert after.moves == before.moves and after.assisted and after.turn > before.turn
    assert person.GetHint().move in after.legal_moves

    black, _ = rated_game(referee)
    for method in (black.UndoMove, black.GetHint):
        with refused("FAILED_PRECONDITION", "rated"):
            method()
    for asker in (black.ReviewGame, lambda: referee.ReviewGame(game_id=black.game_id)):
        with refused("FAILED_PRECONDITION", "rated"):
            next(asker())


def test_dropping_out_suspends_a_casual_game_which_then_resumes(referee):
    person, = referee.create(ADA, "random")
    person.move("f5")
    before = my_turn(person)
    stream = person.WatchGame()
    next(stream)
    stream.cancel()
    wait_until(lambda: referee.ListGames(status=record.STATUS_SUSPENDED).games)
    with refused("FAILED_PRECONDITION", "suspended"):
        person.move(before.legal_moves[0])
    person.ResumeGame()
    assert person.view().view == before.view
    assert person.play_out().result.ending == record.ENDING_FINISHED


def test_a_resignation_stands_even_if_the_game_is_resumed_at_that_moment(referee):
    def accepted(method):
        with suppress(grpc.RpcError):
            return method() is not None

    with ThreadPoolExecutor(2) as pool:
        for _ in range(60):
            person, = referee.create(ADA, "random")
            person.LeaveGame()
            _, resigned = pool.map(accepted, [person.ResumeGame, person.ResignGame])
            assert (person.view().status == record.STATUS_OVER) == bool(resigned)


def test_dropping_out_of_a_rated_game_resigns_once_the_seat_is_no_longer_held(box):
    black, white = rated_game(Referee(box.serve("--seat-hold", "2s")))
    updates = white.WatchGame()
    next(updates)
    stream = black.WatchGame()
    next(stream)
    stream.cancel()
    views = [update.game for update in updates]
    assert any(view.seats[0].away for view in views)
    assert views[-1].result.reason == "ada dropped out"


def test_a_queue_pairs_callers_but_never_one_who_left(referee):
    left = referee.JoinQueue(name="gone")
    Seat(referee, left.game_id, left.ticket.seat_token).LeaveGame()
    first = referee.JoinQueue(name="ada", options={"first": "white"})
    second = referee.JoinQueue(name="bob")
    assert left.game_id != first.game_id == second.game_id
    view = referee.GetGame(game_id=first.game_id).game
    assert view.status == record.STATUS_PLAYING and view.to_move == first.ticket.seat == 1


def test_a_person_in_a_queue_is_not_paired_with_their_own_name(referee):
    first, second, third = (referee.JoinQueue(name=name).game_id for name in ("ada", "Ada", "bob"))
    assert first == third != second


def test_a_rated_game_is_discarded_only_by_a_seat_that_has_not_moved(referee):
    black, white = rated_game(referee)
    black.move("f5")
    with refused("FAILED_PRECONDITION", "once you have moved"):
        black.AbortGame(discard=True)
    white.AbortGame(discard=True)
    assert white.view().result.ending == record.ENDING_ABORTED


def test_a_set_position_counts_as_help_and_never_reaches_a_queue(referee):
    chosen = {"position": "-" * 27 + "XO------OX" + "-" * 27 + "X"}
    with refused("INVALID_ARGUMENT", "usual position"):
        referee.JoinQueue(options=chosen)
    assert referee.JoinQueue(options={"position": ""}).game_id
    for options, assisted in (chosen, True), ({"position": ""}, False):
        game_id = referee.CreateGame(seats=[ADA, {"player": "random"}], options=options).game_id
        assert referee.GetGame(game_id=game_id).game.assisted == assisted


@pytest.mark.parametrize("kinds", [(PERSON, PROGRAM), (PROGRAM, PERSON)])
def test_a_person_and_a_program_in_one_queue_each_get_their_own_kind_of_clock(referee, kinds):
    game_id, _ = [referee.JoinQueue(queue="mixed", **kind).game_id for kind in kinds]
    seats = referee.GetGame(game_id=game_id).game.seats
    person, program = seats[kinds.index(PERSON)], seats[kinds.index(PROGRAM)]
    assert not person.HasField("time_left_us")
    assert program.clock.bank_us == 10_000_000 and program.time_left_us > 0


def test_a_restored_game_goes_on_but_an_edited_record_does_not(box, server, referee):
    person, = referee.create(ADA, "ladder:level=3")
    person.move("f5")
    before = my_turn(person)
    saved = person.GetRecord().record
    saved.result.fault.replay_command = "planted"
    restored = referee.RestoreGame(record=saved)
    again = Seat(referee, restored.game_id, restored.tickets[0].seat_token)
    assert again.view().view == before.view and not again.view().HasField("result")

    saved.seats[1].player = f"gtp:cmd=touch {box.path}/ran"
    with refused("PERMISSION_DENIED"):
        operator(box, server).RestoreGame(record=saved)
    assert not (box.path / "ran").exists()
    saved.moves[0].text = "a1"
    with refused("DATA_LOSS", "move 1"):
        referee.RestoreGame(record=saved)


@pytest.mark.parametrize("fields, words", [
    ({"game": "chess"}, "unknown game 'chess'"),
    ({"options": {"first": "red"}}, "option first"),
    ({"opening": ["f5", "f5"]}, "move 2: f5 is taken"),
    ({"seats": [PERSON]}, "2 seats"),
    ({"seats": [{"name": "\x1b[2J"}, PERSON]}, "printable"),
    ({"seats": [{"clock": {"bank_us": -1}}, PERSON]}, "clock"),
])
def test_a_bad_request_is_refused_with_its_cause(referee, fields, words):
    with refused("INVALID_ARGUMENT", words):
        referee.CreateGame(**{"seats": [PERSON, {"player": "random"}], **fields})
    assert not referee.ListGames().games
