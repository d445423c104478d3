"""What a terminal shows, as tmux reports it."""
from harness import wait_until


def see(tmux, *texts, without=None):
    """The screen, once it shows all the texts, and not `without`.

    A screen can be caught half drawn, so name here all that is expected of it.
    """
    def screen():
        shown = tmux("capture-pane", "-p")
        is_clear = without is None or without not in shown
        return is_clear and all(text in shown for text in texts) and shown

    return wait_until(screen)
