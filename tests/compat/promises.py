"""Describes Arbiter's interfaces as plain data, in which a later version may only add keys."""
import json
import re
import subprocess
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.json_format import MessageToDict

from api import Referee, messages
from harness import BUILD

HERE = Path(__file__).resolve().parent
V1, V1_1 = HERE / "v1", HERE / "v1.1"
RELEASES = (V1, V1_1)
TEXT_FORMATS = ("txt", "pgn", "ggf")


def broken(old, new, place=""):
    """Each thing in `old` that `new` has lost or changed."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [fault for key, value in old.items()
                for fault in (broken(value, new[key], f"{place}/{key}") if key in new
                              else [f"{place}/{key} is gone"])]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return broken(dict(enumerate(old)), dict(enumerate(new)), place)
    return [] if old == new else [f"{place} was {old!r} and is {new!r}"]


def compile_protos(out):
    protos = BUILD / "share/arbiter/proto"
    subprocess.run(["protoc", "-I", protos, f"--descriptor_set_out={out}",
                    *sorted(protos.glob("arbiter/v1/*.proto"))], check=True)
    return out


def describe_types(enums, messages):
    types = {enum.name: {value.name: value.number for value in enum.value} for enum in enums}
    for message in messages:
        types[message.name] = describe_types(message.enum_type, message.nested_type)
        for field in message.field:
            in_oneof = field.HasField("oneof_index")
            types[message.name][field.name] = {
                "number": field.number, "type": field.type_name or field.type,
                "label": field.label, "json": field.json_name,
                "oneof": message.oneof_decl[field.oneof_index].name if in_oneof else None}
    return types


def describe_api(descriptor_set):
    """All that the wire, JSON or generated code depends on."""
    api = {}
    for file in FileDescriptorSet.FromString(descriptor_set.read_bytes()).file:
        api[file.name] = {"package": file.package,
                          **describe_types(file.enum_type, file.message_type)}
        for service in file.service:
            api[file.name][service.name] = {
                rpc.name: [rpc.input_type, rpc.client_streaming,
                           rpc.output_type, rpc.server_streaming] for rpc in service.method}
    return api


def describe_command(box, program, *words):
    """A command's options and subcommands, from its --help."""
    text = box.run(*words, "--help", program=program).stdout
    found = {option: {} for names in re.findall(r"^  (-\S+)", text, re.MULTILINE)
             for option in re.findall(r"-[\w-]+", names)}
    listed = text.partition("\nSubcommands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  ([a-z][\w-]*)", listed, re.MULTILINE):
        found[name] = describe_command(box, program, *words, name)
    return found


def describe_commands(box):
    return {program: describe_command(box, program)
            for program in ("arbiter", "arbiter-client", "arbiter-engine")}


def shape(value):
    if isinstance(value, dict):
        return {key: shape(item) for key, item in value.items()}
    if isinstance(value, list):
        return [shape(item) for item in value[:1]]
    return "text" if isinstance(value, str) else "number, boolean or null"


def run_tournament(box, *arguments):
    (box.path / "cup.toml").write_bytes((V1 / "cup.toml").read_bytes())
    return box.json("tournament", "run", "cup.toml", *arguments)


def describe_json(box):
    """The keys that --json prints for commands whose values change from run to run."""
    (box.path / "one.txt").write_text("f5\n")
    (box.path / "one.obf").write_text("-" + "O" + "X" * 62 + " X;\n")
    commands = ("match random easy --games 2 --seed 1", "stats --wdl 5,3,2 --sprt 0,5",
                "games verify one.txt", "games import one.txt", "plugin list")
    cup = run_tournament(box)
    # Who wins depends on the players' builds, and so do the warnings and the order of the players.
    del cup["warnings"][:]
    cup["players"].sort(key=lambda player: player["baseline"])
    return {"tournament run": shape(cup),
            "solve": shape(box.json("solve", "one.obf", program="arbiter-engine")),
            **{command: shape(box.json(*command.split())) for command in commands}}


def read_database(box, database):
    """All that commands tell of the games and the players in a database."""
    box.run("games", "export", "--db", database, "--out", "all.jsonl")
    return {"records": [json.loads(line) for line in (box.path / "all.jsonl").open()],
            **{command: box.json(*command.split(), "--db", database) for command in
               ("games list", "games show 1 --move 0", "players list", "players show Ada")}}


def arena_settings(referee):
    arena = MessageToDict(referee.GetArena(arena="term").arena)
    return {key: arena[key] for key in ("settings", "deadlineMs", "limits", "baselines")}


def read_arena(box, database):
    """All that the commands and the API tell of the arena "term"."""
    told = {command: box.json("arena", *command.split(), "--db", database) for command in
            ("overview term", "standings term", "versions term ada", "games term bo")}
    box.run("arena", "download", "term", "--all", "--out", "uploads", "--db", database)
    told["uploads"] = {str(path.relative_to(box.path)): path.read_text()
                       for path in (box.path / "uploads").rglob("*") if path.is_file()}
    server = box.serve("--db", database)
    operator = Referee(server, (box.path / f"{database}.token").read_text().strip())
    told["settings"] = arena_settings(operator)
    for name, report in messages["arena_service"].FinalReport.items()[1:]:
        told[name] = operator.GetFinalReport(arena="term", report=report, id="ada").content.decode()
    return told
