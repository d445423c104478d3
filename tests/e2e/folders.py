"""Small bots in each language, which say in their log what they were built with and could read."""
import re

# In C, which compiles in no time. `%s` defines `static const char* report(void)`.
C_BOT = """#include <stdio.h>
#include <arbiter/plugin.h>
#define TEXT(x) #x
#define VALUE(x) TEXT(x)
static inline const char* first_line(const char* name) {
  static char line[100] = "nothing";
  FILE* file = fopen(name, "r");
  if (file && fscanf(file, "%%99s", line)) fclose(file);
  return line;
}
%s
static void choose(void* player, const ArbiterTurn* turn, const ArbiterHost* host) {
  fprintf(stderr, "report=%%s\\n", %s);
  host->answer(host->context, turn->legal_moves[0]);
}
const ArbiterPlugin* arbiter_plugin(void) {
  static const ArbiterPlugin plugin = {sizeof plugin, ARBITER_ABI_VERSION, {"*", 1},
                                       .choose = choose};
  return &plugin;
}
"""

PYTHON_BOT = """import arbiter
%s


def choose(view: str, turn):
    turn.log("report=" + str(%s))
    return turn.legal_moves[0]


arbiter.play(choose)
"""

JAVA_BOT = """%s
import arbiter.Arbiter;
import arbiter.Turn;

public class Bot {
  public String choose(String view, Turn turn) throws Exception {
    turn.log("report=" + %s);
    return turn.legalMoves().get(0);
  }

  public static void main(String[] arguments) {
    Arbiter.play(Bot.class);
  }
}
"""


def c_bot(report, head=""):
    return C_BOT % (head, report)


def python_bot(report, head=""):
    return PYTHON_BOT % (head, report)


def java_bot(report, head=""):
    return JAVA_BOT % (head, report)


def write(box, folder, files):
    """A name that ends in a slash is an empty folder."""
    for name, content in files.items():
        path = box.path / folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return box.path / folder


def report_of(box, player):
    shown = box.run("plugin", "replay", player).stdout
    assert " played " in shown, shown
    return re.search(r"report=(.*)", shown)[1]


def refusal_of(box, player):
    return box.run("plugin", "replay", player, status=1).stderr
