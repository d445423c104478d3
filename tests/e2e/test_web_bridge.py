"""The web bridge, as something other than the page meets it."""
import json
import re

import pytest
import websocket

from web_client import CallError, PageSocket, fetch

PERSON_AND_PROGRAM = [{"name": "Ada"}, {"player": "random"}]


@pytest.fixture
def site(box):
    server = box.serve("--http-host", "Games.example", listeners=("grpc", "http"))
    return server.addresses["http"]


def new_game(page, **request):
    created = page.call("CreateGame", **{"seats": PERSON_AND_PROGRAM, **request})
    return {"gameId": created["gameId"], "seatToken": created["tickets"][0]["seatToken"]}


def test_the_page_loads_only_what_the_server_holds(site):
    page = fetch(site, "/")
    assert "default-src 'none'" in page.getheader("Content-Security-Policy")
    if page.status == 501:
        assert "built without its web page" in page.text
        pytest.skip("built without the page")
    files = re.findall(r'(?:src|href)="([^"]*)"', page.text)
    assert len(files) == 3 and all(fetch(site, path).status == 200 for path in files)
    for path in ("/watch", "/games?name=x", "/games/7", "/play/qubic", "/players/a%2Fb",
                 "/tournaments/cs.101", "/arenas", "/arenas/cs%20101/class?id=7"):
        assert (fetch(site, path).status, fetch(site, path, "HEAD").text) == (200, "")
    for path in ("/nothing", "/games/x", "/assets/../index.js", "/games/7/8"):
        assert fetch(site, path).status == 404


def test_only_the_servers_own_names_are_answered(site):
    def status(host):
        return fetch(site, "/api/v1/socket", Host=host).status

    for host in ("localhost:80", "[::1]:80", "games.EXAMPLE"):
        assert status(host) == 426
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", ""):
        assert status(host) == 421


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_another_sites_page_gets_no_socket(site, origin):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        PageSocket(site, origin=origin)


def test_requests_past_the_limits_are_refused(site):
    assert fetch(site, "/", "DELETE").status == 405
    assert fetch(site, "/", "GET", "x").status == 413
    assert fetch(site, "/", Cookie="x" * 33_000).status == 431


@pytest.mark.parametrize("frame", ["hello", "-1 GetGame {}", "1 GetGame " + " " * 33_000],
                         ids=["no id", "negative id", "too long"])
def test_what_is_no_frame_closes_the_socket(site, frame):
    page = PageSocket(site)
    page.socket.send(frame)
    assert page.socket.recv_frame().opcode == websocket.ABNF.OPCODE_CLOSE


def test_a_bad_call_is_answered_and_the_socket_stays(site):
    page = PageSocket(site)
    with pytest.raises(CallError, match="^invalid .*colour"):
        page.call("GetGame", colour="red")
    with pytest.raises(CallError, match="^not-found"):
        page.call("GetGame", gameId=99)
    assert page.call("ListGames")["games"] == []


def test_a_visitor_has_no_operators_power_and_nobody_elses_seat(site):
    game = new_game(PageSocket(site))
    page = PageSocket(site)
    slow = {"player": "hard", "clock": {"bankUs": 10**10}}
    for method, request in [
        ("SetLevel", {"name": "Ada", "level": 9}),
        ("RunTournament", {}),
        ("PlayMatch", {}),
        ("AbortGame", {"gameId": game["gameId"]}),
        ("ResumeGame", {"gameId": game["gameId"]}),
        ("MakeMove", {"gameId": game["gameId"], "seatToken": "guess", "move": "f5"}),
        ("CreateGame", {"seats": [{}, {"player": "./mine.so"}]}),
        ("CreateGame", {"seats": [{"player": "hard"}, {"player": "hard"}]}),
        ("CreateGame", {"seats": [{}, slow]}),
    ]:
        with pytest.raises(CallError, match="^denied"):
            page.call(method, **request)


def test_calls_are_limited_in_number_and_in_rate(site):
    game = new_game(PageSocket(site))
    page = PageSocket(site)
    watches = [page.start("WatchGame", gameId=game["gameId"]) for _ in range(32)]
    with pytest.raises(CallError, match="^over-limit .* 32 calls"):
        page.call("ListGames")
    page.socket.send(f"{watches[0]} cancel")
    assert len(page.call("ListGames")["games"]) == 1

    page = PageSocket(site)
    for _ in range(900):
        page.start("Nothing")
    assert any("too many calls" in page.socket.recv() for _ in range(900))


def test_spectators_of_one_game_get_its_end_and_not_its_secret(site):
    player = PageSocket(site)
    game = new_game(player, game="battleship")
    views = player.responses(player.start("WatchGame", **game))
    turn = next(view["game"] for view in views if view["game"]["legalMoves"])
    placing = turn["legalMoves"][-1]
    player.call("MakeMove", turn=turn["turn"], move=placing, **game)

    streams = [page.responses(page.start("WatchGame", gameId=game["gameId"], withScene=True))
               for page in (PageSocket(site), PageSocket(site))]
    for stream in streams:
        seen = next(stream)["game"]
        assert seen["moves"] and "viewer" not in seen
        assert placing not in json.dumps(seen) and "PIECE_SHIP" not in json.dumps(seen)
    assert fetch(site, f"/games/{game['gameId']}.jsonl").status == 403
    player.call("ResignGame", **game)
    for stream in streams:
        assert list(stream)[-1]["game"]["status"] == "STATUS_OVER"


def test_a_finished_game_downloads_in_each_format(box, site):
    page = PageSocket(site)
    game = new_game(page, opening=["f5", "d6"])
    page.call("ResignGame", **game)
    for extension in ("jsonl", "txt", "pgn", "ggf"):
        name = f"{game['gameId']}.{extension}"
        download = fetch(site, f"/games/{name}")
        assert download.getheader("Content-Disposition") == f'attachment; filename="reversi-{name}"'
        (box.path / name).write_text(download.text)
        assert box.json("games", "verify", name)["valid"] == 1
    assert fetch(site, f"/games/{game['gameId']}.doc").status == 404
    assert fetch(site, "/games/99.jsonl").status == 404


def test_a_port_in_use_is_named(box, site):
    failed = box.run("serve", "--grpc", "127.0.0.1:0", "--http", site, "--db", "other.db", status=1)
    assert f"cannot listen for HTTP on {site}" in failed.stderr
