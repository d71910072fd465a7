"""Seeded damage to real files: no crash, a line with no old API stays, and a second run changes nothing."""

import os
import random
import re
from pathlib import Path

import pytest

from codemods import Project
from codemods.engine.catalogue import all_rules
from codemods.engine.language import language_of
from codemods.engine.rewrite import Settings
from codemods.engine.run import run

ROOT = Path(__file__).parents[2]
SEEDS = sorted(
    path for folder in ("samples", "tests/rules/cases") for path in (ROOT / folder).rglob("*") if language_of(str(path))
)
JUNK = [
    *"(){}[]<>\"'#\\,;.=&*$\n\r\x01\x02\xe9",
    "::",
    "->",
    "/*",
    "//",
    "[{",
    "}]",
    "\n#define X ",
    "\n#if A\n",
    "\n#else\n",
    "class ",
]
ROUNDS = int(os.environ.get("MUTATIONS", 4))
TAIL = "\n// \xe9\t kept \n"


def mutate(text, generator):
    tokens = re.findall(r"\w+|\s+|.", text)
    for _ in range(generator.randint(1, 12)):
        at = generator.randrange(len(tokens) + 1)
        tokens[at : at + generator.choice([0, 1, 1, 3])] = generator.choice(
            [[], [generator.choice(JUNK)], generator.sample(tokens, 1)]
        )
    return "".join(tokens[: generator.choice([None, None, generator.randrange(len(tokens) + 1)])])


@pytest.mark.parametrize("seed", SEEDS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_damaged_file(seed):
    siblings = [str(path) for path in SEEDS if path.parent == seed.parent]

    def migrate(text):
        project = Project([str(seed)], lambda: siblings)
        result = run(project, Settings(all_rules()), save=None, load=lambda _: text)
        assert not result.failures, text
        return result.changed.get(str(seed), text)

    for round in range(ROUNDS):
        migrated = migrate(mutate(seed.read_text("latin-1"), random.Random(f"{seed.name}{round}")) + TAIL)
        assert TAIL.strip() in migrated
        assert migrate(migrated) == migrated
