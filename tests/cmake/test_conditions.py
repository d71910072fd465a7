import pytest

from codemods import Project, Source, cmake

OLD, NEW, UNCLEAR = "LLVM_VERSION_MAJOR LESS 16", "LLVM_VERSION_MAJOR GREATER 15", "LLVM_VERSION MATCHES 14"


def branches_taken(listing):
    """The names of the commands that 22 may run, with a `?` after each that is unsettled."""
    source = Source(Project([], target=22), "CMakeLists.txt", listing)
    live = (command for command in cmake.live_commands(source) if len(command.name) == 1)
    return " ".join(command.name + ("?" if cmake.is_unsettled(command) else "") for command in live)


@pytest.mark.parametrize(
    ("test", "taken"),
    [
        (OLD, "b"),
        (f"NOT {OLD}", "a"),
        (f"{OLD} AND FOO", "b"),
        (f"{NEW} AND FOO", "a b"),
        (f"{NEW} OR FOO", "a"),
        (f"FOO OR {OLD}", "a b"),
        (f"{NEW} AND LLVM_VERSION_MAJOR LESS 20", "b"),
        (f"NOT {OLD} AND {OLD}", "b"),
        (f"NOT ({OLD} AND {OLD})", "a"),
        (f"(({NEW}) OR FOO) AND NOT ({OLD})", "a"),
        (f"{OLD} AND {UNCLEAR}", "b"),
        (f"{NEW} AND {UNCLEAR}", "a? b?"),
        (f"{NEW} OR FOO AND {OLD}", "a? b?"),
        ("FOO OR BAR AND BAZ", "a b"),
        ("", "a b"),
    ],
)
def test_operators(test, taken):
    assert branches_taken(f"if({test})\na()\nelse()\nb()\nendif()") == taken


@pytest.mark.parametrize(
    ("first", "second", "taken"), [(OLD, NEW, "b"), (NEW, UNCLEAR, "a"), (UNCLEAR, NEW, "a? b?"), ("FOO", OLD, "a c")]
)
def test_a_branch_depends_on_those_before_it(first, second, taken):
    assert branches_taken(f"if({first})\na()\nelseif({second})\nb()\nelse()\nc()\nendif()") == taken
