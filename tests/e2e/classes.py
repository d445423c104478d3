"""A small class and its programs, for the tests of exports and rosters."""
from course_systems import Student
from fields import FAULTY, RANDOM
from folders import python_bot

CRASHES = FAULTY / "crashes.so"
WORKS = RANDOM
BROKEN = python_bot("1 / 0")
QUICK = ("--format", "gauntlet", "--baseline", "random", "--games", 2)


def small_class():
    return [Student(1, "Zoë", "Sample", {"bot.so": WORKS, "notes.pdf": "%PDF"},
                    earlier={"bot.so": CRASHES}),
            Student(2, "Ann", "Twin", {"bot.so": CRASHES}, late=True),
            Student(3, "Ann", "Twin", {"final/bot.so": WORKS, "__MACOSX/final/._bot.so": "x"}),
            Student(4, "No", "Show"),
            Student(5, "Only", "Essay", {"essay.pdf": "%PDF"})]


def by_id(results):
    return {student["id"]: entry for entry in results["players"] + results["excluded"]
            for student in entry.get("students", [])}
