"""Packs the API index when the package is built. All else is in pyproject.toml."""

import runpy
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class PackIndex(build_py):
    def run(self):
        super().run()
        # Importing the package would need its dependencies, which a build does not have.
        table = runpy.run_path("codemods/upstream/tables.py")["Table"]
        for text in Path(self.build_lib, "codemods/upstream/data").glob("*.tsv"):
            text.with_suffix(".gz").write_bytes(table.of_text(text.read_bytes()).packed())
            text.unlink()


setup(cmdclass={"build_py": PackIndex})
