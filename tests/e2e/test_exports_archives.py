"""A bad archive in an export costs only its author."""
import io
import stat
import tarfile
import zipfile

from classes import CRASHES, WORKS, by_id
from course_systems import Canvas, Gradescope, Student, download, zipped


def link(name, target):
    member = zipfile.ZipInfo(name)
    member.create_system, member.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
    return {member: str(target)}


def tarred(name, kind, target=""):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.type, member.linkname = kind, target
        archive.addfile(member)
    return packed.getvalue()


def test_a_bad_archive_costs_only_its_author(box):
    outside = box.path / "outside"
    nested = zipped({"bot.so": WORKS})
    for _ in range(3):
        nested = zipped({"inner.zip": nested})
    bomb = zipped({"zeros": bytes(257 << 20)})
    understated = bomb.replace((257 << 20).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    cases = [("leads out", zipped({"../" * 12 + str(outside): "x"})),
             ("leads out", zipped({str(outside): "x"})),
             ("is a link", zipped({**link("out", box.path), "out/outside": "x"})),
             ("is a link", tarred("hard", tarfile.LNKTYPE, "roster.csv")),
             ("not a plain file", tarred("pipe", tarfile.FIFOTYPE)),
             ("over 256 MB", bomb),
             ("the archive 'work.zip'", understated),
             ("over 10000 files", zipped({"a/" * 20 + "b": "", **dict.fromkeys(
                 map(str, range(9980)), "")})),
             ("32 folders deep", zipped({"a/" * 40 + "bot.so": WORKS})),
             ("one inside another", nested),
             ("both a file and a folder", zipped({"a": "", "a/b": ""})),
             ("damaged", zipped({"bot.so": WORKS})[:300])]
    students = [Student(number, "Bad", f"Case{number}", {"work.zip": content})
                for number, (_, content) in enumerate(cases)]
    students.append(Student(99, "Fine", "Sample", {"bot.so": WORKS}))
    box.run(*download(box, Canvas, students))
    *bad, fine = Canvas.imported(box.path / "upload.csv", students)
    for (words, _), (share, note) in zip(cases, bad):
        assert share is None and words in note
    assert fine[0] is not None and not outside.exists()


def test_a_bad_member_of_the_export_itself_costs_only_its_author(box):
    students = [Student(number, "Kim", f"Case{number}", {"bot.so": WORKS}) for number in range(4)]
    top = "assignment_12_export/submission_"
    files = {**link(top + "500/link", "bot.so"), **Gradescope.export(students),
             top + "501/../submission_503/bot.so": CRASHES, top + "502/big": bytes(257 << 20),
             "../stray": ""}
    results = box.json(*download(box, Gradescope, students, files))
    entries = [by_id(results)[one.sid] for one in students]
    for entry, words in zip(entries, ("is a link", "leads out", "over 256 MB")):
        assert words in entry["reason"]
    assert entries[3]["crashes"] == 0
    assert results["unmatched"] == ["'../stray' leads out of its folder"]
