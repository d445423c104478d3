"""`arbiter tournament similar`, on a made-up class in which a few students share their work."""
import random
import shutil

from fields import FAULTY

FRAME = """import arbiter
{body}
arbiter.play(choose)
"""
WEIGHTED = """
{table} = {weights}
def choose({position}, turn):
    def {value}(move):
        return {table}[move] - {mobility} * len({position}.play(move).legal_moves())
    return max({position}.legal_moves(), key={value})
"""
MINIMAX = """
def search(position, depth):
    if depth == 0 or position.is_over():
        return position.disc_lead()
    if position.must_pass():
        return -search(position.passed(), depth - 1)
    return max(-search(position.play(move), depth - 1) for move in position.legal_moves())
def choose(position, turn):
    return min({order}(position.legal_moves()), key=lambda move: search(position.play(move), 1))
"""
RANDOM = "def choose(position, turn): return turn.random.pick(position.legal_moves())"


def own_work(seed, table="TABLE", position="position", value="value", tweak=0):
    draw = random.Random(seed)
    weights = [draw.randrange(100) for _ in range(64)]
    weights[20] += tweak
    return WEIGHTED.format(table=table, position=position, value=value, weights=weights,
                           mobility=draw.randrange(8))


def hand_in(box, bodies):
    (box.path / "class").mkdir()
    for name, body in bodies.items():
        (box.path / "class" / f"{name}.py").write_text(FRAME.format(body=body))


def names(groups):
    return [group["names"] for group in groups]


def test_a_disguised_copy_stands_out_from_starter_code_and_textbook_searches(box):
    hand_in(box, {
        **{f"honest{number}": own_work(number) for number in range(6)},
        "copier": own_work(0, table="w", position="board", value="goodness", tweak=30),
        **{f"idle{number}": own_work(99) + f"# {number}" for number in range(4)},
        "book1": MINIMAX.format(order="list"), "book2": MINIMAX.format(order="sorted"),
        "first1": "def choose(position, turn): return position.legal_moves()[0]",
        "first2": "def choose(board, _): return min(board.legal_moves())",
        "dice1": RANDOM, "dice2": RANDOM})
    shutil.copy(FAULTY / "crashes.so", box.path / "class")
    found = box.json("tournament", "similar", "class")
    pair, = found["pairs"]
    assert pair["names"] == ["copier", "honest0"]
    assert 0.9 < pair["agreement"] < 1 and pair["usual"] < 0.4 and pair["positions"] >= 120
    assert names(found["groups"]) == [["idle0", "idle1", "idle2", "idle3"]]
    assert {group["like"]: group["names"] for group in found["explained"]} == {
        "minimax on the score, to depth 2": ["book1", "book2"],
        "always choosing the first legal move": ["first1", "first2"]}
    assert found["not_compared"] == ["crashes"]
    assert box.json("games", "list")["games"] == []


def test_starter_code_that_is_entered_as_a_baseline_explains_its_copies(box):
    hand_in(box, {"ada": own_work(1), "bo": own_work(2), "cy": own_work(2), "starter": own_work(2),
                  "di": own_work(3)})
    shown = box.run("tournament", "similar", "class", "--baseline", "starter").stdout
    assert "never a verdict" in shown and "No pair stands out" in shown
    assert "bo; cy\n" in shown and "Like the baseline starter." in shown
