import arbiter
from arbiter.bagels import View, answer_to


def choose(view: View, turn: arbiter.Turn) -> str:
    """Answers honestly, and guesses any number that could still be the secret."""
    if view.guess:
        return answer_to(view.guess, view.secret(turn.seed))
    return turn.random.pick(view.candidates())


if __name__ == "__main__":
    arbiter.play(choose)
