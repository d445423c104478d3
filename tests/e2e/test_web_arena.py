"""Signing in, uploading and downloading through the web bridge."""
import hashlib
import random
import ssl

import pytest
import websocket

from harness import wait_until
from web_arena import ARENA, ARENA_FILE, BOT, Browser, Course, unzipped, upload_body
from web_client import CallError, fetch

MB = 1 << 20
UPLOAD = f"versions?arena={ARENA}"
FILES = {"bot.py": BOT.encode()}


@pytest.fixture
def course(box):
    return Course(box)


def test_the_token_reaches_no_script(course):
    browser, code = Browser(course.site), course.code("ann")
    response = browser.fetch("sign-in", f" {code.lower()}\r\n")
    [token] = browser.cookies.values()
    assert token not in response.text + browser.fetch("session").text
    assert response.getheader("Set-Cookie").endswith("; Path=/; HttpOnly; SameSite=Strict")
    assert response.getheader("Cache-Control") == "no-store"
    assert browser.ids() == ["ann"]
    assert Browser(course.site).fetch("sign-in", code).status == 403
    with pytest.raises(CallError, match="^denied .* not a method"):
        browser.socket().call("SignIn", code=course.code("ann"))


def test_the_operators_cookie_is_not_their_token_and_ends_with_signing_out(course):
    [(name, key)] = course.operator.cookies.items()
    assert key != course.token
    stranger = Browser(course.site)
    stranger.cookies = {name: course.token, name.replace("operator", "account"): course.token}
    assert not stranger.json("session")["isOperator"]

    socket = course.operator.socket()
    assert len(socket.call("GetOverview", arena=ARENA)["entrants"]) == 2
    with pytest.raises(CallError, match="^denied"):
        socket.call("CreateGame", seats=[{}, {"player": "./mine.so"}])
    course.operator.json("sign-out", "")
    with pytest.raises(CallError, match="^denied"):
        socket.call("GetOverview", arena=ARENA)


def test_signing_out_everywhere_reaches_sockets_that_are_open(course):
    laptop, phone, tablet = (course.browser("ann") for _ in range(3))
    sockets = laptop.socket(), tablet.socket()
    tablet.json("sign-out", "")
    assert sockets[0].call("ListVersions", arena=ARENA)["versions"] == []
    with pytest.raises(CallError, match="^denied"):
        sockets[1].call("ListVersions", arena=ARENA)

    phone.socket().call("SignOut", arena=ARENA)
    with pytest.raises(CallError, match="^denied"):
        sockets[0].call("ListVersions", arena=ARENA)
    assert laptop.fetch(UPLOAD, upload_body(FILES)).status == 403
    # The dead cookie is in nobody's way.
    assert "account" not in sockets[0].call("GetArena", arena=ARENA)
    laptop.json("sign-in", course.code("ann"))
    assert laptop.ids() == ["ann"]


@pytest.mark.parametrize("header", [{"Origin": "http://other.example"}, {"Origin": "null"},
                                    {"Sec-Fetch-Site": "same-site"}], ids=str)
def test_another_site_cannot_use_a_students_cookie(course, header):
    browser = course.browser("ann")
    for path, body in [(UPLOAD, upload_body(FILES)), ("sign-in", course.code("bo")),
                       ("sign-out", ""), (f"versions.zip?arena={ARENA}", None)]:
        response = browser.fetch(path, body, **header)
        assert (response.status, "may not use this server" in response.text) == (403, True)
    assert browser.ids() == ["ann"]
    assert browser.socket().call("ListVersions", arena=ARENA)["versions"] == []
    browser.headers = header
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        browser.socket(suppress_origin=True)


def test_the_page_is_served_over_tls_with_a_secure_cookie(box):
    course = Course(box, *box.tls_flags())
    browser = Browser(course.site, tls=ssl.create_default_context(cafile=box.path / "cert"))
    cookie = browser.fetch("sign-in", course.code("ann")).getheader("Set-Cookie")
    assert cookie.startswith("__Host-") and cookie.endswith("; Secure")
    files = {**FILES, "book": random.Random(1).randbytes(MB)}
    browser.submit(files)
    assert browser.socket().call("GetArena", arena=ARENA)["account"]["id"] == "ann"
    download = browser.fetch(f"versions.zip?arena={ARENA}")
    assert unzipped(download.content)["ann/book"] == files["book"]


def test_a_key_that_is_not_the_certificates_stops_a_server_with_only_the_page(box):
    box.tls_flags()
    (box.path / "key").rename(box.path / "old key")
    flags = [*box.tls_flags()[:-1], "old key"]
    assert "do not load" in box.run("serve", "--http", "127.0.0.1:0", *flags, status=1).stderr


@pytest.mark.parametrize("allowed", [False, True])
def test_a_code_that_reached_the_proxy_in_plain_text_is_refused_by_default(box, allowed):
    course = Course(box, "--trusted-proxy", "127.0.0.1", *["--allow-plain-sign-in"] * allowed)
    browser = course.browser("ann")
    browser.headers = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "http"}
    assert browser.json("session")["maySignIn"] == allowed
    assert browser.ids() == ["ann"] * allowed
    assert ("account" in browser.socket().call("GetArena", arena=ARENA)) == allowed
    for path, body in [(UPLOAD, upload_body(FILES)), ("sign-in", course.code("bo")),
                       ("sign-in", course.token)]:
        assert ("not encrypted" in browser.fetch(path, body).text) != allowed


@pytest.mark.parametrize("proxy, ids", [("127.0.0.1", ["ann"]), ("127.0.0.2", [])])
def test_only_a_trusted_proxy_says_who_is_signed_in(box, proxy, ids):
    course = Course(box, "--trusted-proxy", proxy, "--proxy-user-header", "Remote-User")
    browser = Browser(course.site, Remote_User="ANN")
    assert browser.ids() == ids
    assert ("account" in browser.socket().call("GetArena", arena=ARENA)) == bool(ids)
    assert browser.fetch(UPLOAD, upload_body(FILES)).status == (200 if ids else 403)
    assert Browser(course.site, Remote_User="nobody").ids() == []
    assert Browser(course.site, Remote_User="ann", remote_user="bo").ids() == []


def test_wrong_codes_are_limited_for_each_visitor_of_a_proxy(box):
    course = Course(box, "--trusted-proxy", "127.0.0.1")
    clumsy = Browser(course.site, X_Forwarded_For="192.0.2.1")
    wait_until(lambda: any(clumsy.fetch("sign-in", "wrong").status == 429 for _ in range(100)))
    assert course.browser("ann", X_Forwarded_For="192.0.2.2").ids() == ["ann"]


def test_the_zip_of_feedback_has_a_page_for_each_member_of_a_team(box):
    course = Course(box)
    referee = "--referee", course.server.addresses["grpc"], "--token-file", "token"
    box.run("arena", "team", ARENA, "Red", "ann", "bo", *referee)
    course.browser("ann").submit(FILES)
    box.run("arena", "final", ARENA, "--early", *referee)
    pages = unzipped(course.operator.fetch(f"feedback.zip?arena={ARENA}").content)
    assert sorted(pages) == ["ann.html", "bo.html"]


def test_an_upload_comes_back_as_it_went(course):
    browser = course.browser("ann")
    assert browser.submit(FILES)["hash"] == hashlib.sha256(FILES["bot.py"]).hexdigest()
    files = {**FILES, "données/50% +ça.bin": bytes(range(256)), "empty": b""}
    assert browser.submit(files)["number"] == 2
    response = browser.fetch(f"versions.zip?arena={ARENA}&number=2")
    assert response.getheader("Content-Disposition") == 'attachment; filename="cup-v2.zip"'
    assert unzipped(response.content) == {f"ann/{path}": files[path] for path in files}
    everything = unzipped(course.operator.fetch(f"versions.zip?arena={ARENA}&all=yes").content)
    assert len(everything) == 4 and everything["ann/v1/bot.py"] == FILES["bot.py"]
    assert browser.fetch(f"versions.zip?arena={ARENA}&number=3").status == 404
    assert browser.fetch(f"versions.zip?arena={ARENA}&number=two").status == 400


def test_a_bad_upload_is_told_why_and_stores_nothing(course):
    browser = course.browser("ann")
    for body, status, words in [
        (b"", 400, "no file"),
        (b"just text", 400, "SIZE PATH"),
        (upload_body({"../bot.py": b""}), 400, "relative"),
        (upload_body({str(number): b"" for number in range(2001)}), 400, "2000 files"),
        (upload_body({"big": bytes(9 * MB)}), 429, "8 MB"),
        (upload_body({"huge": bytes(16 * MB)}), 413, "too large"),
        (iter([b"16777216 chunked\n", *[bytes(MB)] * 16]), 413, "too large"),
    ]:
        response = browser.fetch(UPLOAD, body)
        assert (response.status, words in response.text) == (status, True), response.text
    assert browser.socket().call("ListVersions", arena=ARENA)["versions"] == []


def test_a_wrong_tournament_file_is_named_by_its_line(course):
    response = course.operator.fetch("arenas", ARENA_FILE + "colour = 1\n")
    assert response.status == 400 and "colour" in response.text and "line 9" in response.text
    saved = "\ufeff" + ARENA_FILE.split("\n", 1)[1].replace("\n", "\r\n")
    assert course.operator.json("arenas?name=week%202", saved.encode())["arena"]["name"] == "week 2"


def begin_upload(browser, body, sent):
    connection = browser.connect()
    connection.request("POST", f"/api/v1/{UPLOAD}", body[:sent],
                       {**browser.all_headers(), "Content-Length": len(body)})
    return connection


def test_a_stranger_is_refused_before_the_body(course):
    assert begin_upload(Browser(course.site), bytes(MB), 0).getresponse().status == 403


def test_the_deadline_is_judged_when_the_last_byte_comes(course):
    body = upload_body(FILES)
    slow = begin_upload(course.browser("ann"), body, -1)
    assert course.browser("bo").submit(FILES)["number"] == 1
    course.operator.socket().call("UpdateArena", arena=ARENA, deadlineMs=1)
    slow.send(body[-1:])
    response = slow.getresponse()
    assert response.status == 409 and b"deadline" in response.read()


def test_downloads_that_nobody_reads_hold_up_nobody_and_are_limited(course):
    browser, path = course.browser("ann"), f"versions.zip?arena={ARENA}"
    book = random.Random(1).randbytes(7 * MB)
    browser.submit({**FILES, "book": book})
    stalled = []
    while not stalled or stalled[-1].status == 200:
        connection = browser.connect()
        connection.request("GET", f"/api/v1/{path}", headers=browser.all_headers())
        stalled.append(connection.getresponse())
    assert [response.status for response in stalled] == [200, 200, 200, 429]
    assert fetch(course.site, "/healthz").status == 200
    assert browser.submit(FILES)["number"] == 2
    assert unzipped(stalled[0].read())["ann/book"] == book
    # The others are still under way, and must not keep the server from stopping.
    course.server.process.terminate()
    assert course.server.process.wait() == 0
