"""Answers the referee's commands with a bot's function or class."""
import builtins
import io
import os
import sys

from arbiter.options import Setup
from arbiter.referee import Forfeit, Referee
from arbiter.turn import Turn, move_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, NoReturn

_FOLDER = os.path.dirname(__file__)
_print = print


def play(bot: "Callable[..., object]") -> "NoReturn":
    """Plays until the referee has no more games, and then ends the process.

    `bot` is a function `choose(view, turn)`, or a class with such a method. One object of the class
    is made for each game, from a Setup or from nothing. The view's annotation says which game the
    bot plays. With none it plays every game, and with `str` it gets the view's text.
    """
    if os.isatty(0):
        sys.exit(f"This is a bot for Arbiter. Try: arbiter match {sys.argv[0]} easy")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(line_buffering=True, write_through=True, errors="backslashreplace")
    setattr(builtins, "print", _print_at_once)
    referee = Referee()
    try:
        _answer_commands(bot, referee)
    except BaseException as error:
        referee.end_turn()
        referee.tell("@fault", _report(error))
        os._exit(1)
    os._exit(0)


def _print_at_once(*values: object, sep: "Any" = None, end: "Any" = None, file: "Any" = None,
                   flush: bool = False) -> None:
    """Nothing waits in a buffer, which a crash would lose, yet each call makes only one write."""
    stream = sys.stdout if file is None else file
    if stream is not sys.__stdout__ and stream is not sys.__stderr__:
        return _print(*values, sep=sep, end=end, file=file, flush=flush)
    text = (" " if sep is None else sep).join(map(str, values))
    stream.write(text + ("\n" if end is None else end))
    stream.flush()


def _answer_commands(bot: "Any", referee: Referee) -> None:
    view_type = _view_type(bot)
    history: list[str] = []
    for line in referee.lines:
        command, _, text = line[:-1].decode(errors="replace").partition(" ")
        if command == "hello":
            referee.tell("@plays", getattr(view_type, "game", "*"))
        elif command == "game":
            game, seat = text.split()
            setup = Setup(game, int(seat))
            library = ""
        elif command == "library":
            library = text
        elif command == "rule" or command == "option":
            key, _, value = text.partition("=")
            (setup.game_options if command == "rule" else setup.options.values)[key] = value
        elif command == "start":
            choose = _begin_game(bot, setup)
            view_class = view_type or _view_of_game(setup)
            parse, places = getattr(view_class, "parse", str), getattr(view_class, "places", [])
            replay = view_class.reader(setup, library) if hasattr(view_class, "reader") else None
            referee.say("@ready")
        elif command == "history":
            kept, *added = text.split()
            history[int(kept):] = added
        elif command == "view":
            view = text
        elif command == "legal":
            legal = text
        elif command == "go":
            turn = referee.turn = Turn(referee, view, history, legal, text, places)
            _seed_libraries(turn.seed + len(history))
            move = choose(replay(history) if replay else parse(view), turn)
            referee.end_turn()
            if move is None:
                raise Forfeit("returned without giving a move")
            sys.stdout.flush()
            referee.tell("@move", move_text(move, places))


def _view_type(bot: "Any") -> "Any":
    """The annotation of the view, if it is `str` or a game's view."""
    choose = getattr(bot, "choose", bot)
    annotations = getattr(choose, "__annotations__", {})
    for name, annotation in annotations.items():
        if name == "return":
            continue
        if isinstance(annotation, str):
            try:
                annotation = eval(annotation, choose.__globals__)
            except NameError:  # imported only for a type checker
                continue
        if annotation is str or hasattr(annotation, "game"):
            return annotation
    return None


def _view_of_game(setup: Setup) -> "Any":
    name = setup.game.replace("-", "_")
    if name == "reversi" and setup.game_options.keys() & {"size", "goal", "passes"}:
        if "arbiter.reversi" in sys.modules:
            raise Forfeit("refused its options: arbiter.reversi is for the standard game, and"
                          " arbiter.reversi_variant for other sizes and rules")
        name = "reversi_variant"
    if not os.path.exists(f"{_FOLDER}/{name}.py"):
        return str
    module = getattr(__import__("arbiter." + name), name)
    return getattr(module, "Position", None) or getattr(module, "View", str)


def _begin_game(bot: "Any", setup: Setup) -> "Any":
    if isinstance(bot, type):
        bot = (bot(setup) if _takes_setup(getattr(bot, "__init__")) else bot()).choose
    setup.options.refuse_unknown()
    sys.stdout.flush()
    return bot


def _takes_setup(constructor: "Any") -> bool:
    """A parameter with a default, such as `depth=3`, is the bot's own unless it is `setup`."""
    code = getattr(constructor, "__code__", None)
    if code is None or code.co_argcount < 2:
        return False
    required = code.co_argcount - len(constructor.__defaults__ or ())
    return bool(required > 1 or code.co_varnames[1] == "setup")


def _seed_libraries(seed: int) -> None:
    """Makes a turn repeatable even if the bot draws from the global generators."""
    for name in "random", "numpy.random":
        if name in sys.modules and hasattr(sys.modules[name], "seed"):
            sys.modules[name].seed(seed & 0xffffffff)


def _report(error: BaseException) -> str:
    """Puts the traceback in the log, from the bot's first frame, and returns the reason."""
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.flush()
    if isinstance(error, Forfeit):
        return str(error)
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    sys.stderr = sys.__stderr__
    sys.__excepthook__(type(error), error.with_traceback(trace), trace)
    if isinstance(error, MemoryError):
        return "ran out of memory"
    return f"threw an exception: {type(error).__name__}: {error}".removesuffix(": ")
