"""An entry is read in little memory and CPU time, whatever its files hold."""
import pytest

from folders import c_bot, java_bot, python_bot, write
from test_limits import MB, capped, expect_refusal, sparse

PYTHON = {"bot.py": python_bot(1)}


@pytest.mark.parametrize("name, piece", [("a.h", '/*""'), ("a.py", """\\"'a' """)])
def test_what_is_never_closed_is_read_once(box, name, piece):
    write(box, "ann", {**PYTHON, name: piece * 100_000})
    assert capped(box, "arbiter plugin replay ./ann") == (0, "")


def test_a_huge_script_is_not_read(box):
    sparse(write(box, "ann", {"bot.c": c_bot('"1"')}) / "build.sh", 2048 * MB)
    assert capped(box, "arbiter plugin replay ann/bot.c") == (0, "")


def test_an_entry_in_java_has_a_limit_on_its_classes(box):
    classes = "".join(f"class A{number} {{}}\n" for number in range(10_000))
    write(box, "ann", {"Bot.java": java_bot(1), "Many.java": classes})
    expect_refusal(box, "arbiter plugin replay ./ann", "it has over 10000 classes")
