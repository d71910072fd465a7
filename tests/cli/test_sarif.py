import pytest

from tests.cli.snippets import FOLD, OLD, WARNING


def sarif(migrate, *paths):
    return migrate(*FOLD, "--check", "--output-format", "sarif", *paths).json


def test_results_and_rules(tree, migrate):
    tree({"a b.cpp": WARNING, "c.cpp": OLD})
    report = sarif(migrate, ".")
    (run,) = report["runs"]
    assert report["$schema"].endswith("sarif-2.1.0.json")
    assert [(each["ruleId"], each["level"]) for each in run["results"]] == [
        ("fold-adaptor", "warning"),
        ("pending-fixes", "warning"),
    ]
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b.cpp"},
        "region": {"startLine": 1, "startColumn": 27, "endLine": 1, "endColumn": 31},
    }
    fold, pending = run["tool"]["driver"]["rules"]
    assert "FoldAdaptor" in fold["help"]["text"]
    assert fold["fullDescription"]["text"].startswith(fold["shortDescription"]["text"])
    assert "--check" in pending["help"]["text"]


def test_fingerprints_differ_and_survive_a_move(tree, migrate):
    def fingerprints(text):
        tree({"a.cpp": text})
        results = sarif(migrate, ".")["runs"][0]["results"]
        return [each["partialFingerprints"]["primaryLocationLineHash"] for each in results]

    before = fingerprints(WARNING * 2)
    assert len(set(before)) == 2
    assert fingerprints("\n\n  " + WARNING * 2) == before


@pytest.mark.parametrize(("folder", "path"), [("repo/lib", "."), ("repo/docs", "../lib"), (".", "repo")])
def test_paths_start_at_the_repositorys_root(folder, path, tree, migrate, monkeypatch):
    tree({"repo/.git/HEAD": "", "repo/lib/a.cpp": WARNING, "repo/docs/index": ""})
    monkeypatch.chdir(folder)
    (result,) = sarif(migrate, path)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "lib/a.cpp"}
    assert migrate(*FOLD, "--output-format", "github", path).out.startswith("::warning file=lib/a.cpp,")
