"""Asks a real MLIR release."""

import os
import re
import subprocess

GENERATED = {
    "Dialect.h.inc": "dialect-decls",
    "Dialect.cpp.inc": "dialect-defs",
    ".h.inc": "op-decls",
    ".cpp.inc": "op-defs",
}


class RealMlir:
    def __init__(self, prefix):
        self.prefix = prefix
        self.include = prefix / "include"

    def attempt(self, program, *arguments, cwd=None, stdin=""):
        environment = {**os.environ, "LD_LIBRARY_PATH": str(self.prefix / "lib")}
        own = self.prefix / "bin" / str(program)
        command = [own if own.exists() else program, *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, text=True, env=environment)

    def run(self, program, *arguments, **options):
        done = self.attempt(program, *arguments, **options)
        assert done.returncode == 0, (
            "\n".join(re.findall(".*error.*", done.stderr + done.stdout)) or done.stderr + done.stdout
        )
        return done.stdout

    def generate(self, folder):
        """`X.td` gives `X.h.inc`, `X.cpp.inc` and `XDialect.h.inc`."""
        for definitions in folder.glob("*.td"):
            for suffix, backend in GENERATED.items():
                output = definitions.stem + suffix
                self.run(
                    "mlir-tblgen",
                    f"-gen-{backend}",
                    "-I",
                    self.include,
                    definitions,
                    "-o",
                    output,
                    cwd=folder,
                )

    def check_syntax(self, folder, flags=()):
        self.generate(folder)
        for unit in folder.rglob("*.cpp"):
            self.run("c++", "-std=c++17", "-fsyntax-only", "-w", "-I", self.include, "-I", folder, *flags, unit)
        for module in folder.rglob("*.mlir"):
            self.run("mlir-opt", module)

    def outcome(self, folder, flags=()):
        """The exit status and output of the program that the folder's one `.cpp` file makes."""
        self.generate(folder)
        [unit] = folder.glob("*.cpp")
        done = self.attempt(self.compile(unit, folder / "program", *flags))
        return done.returncode, done.stdout

    def compile(self, unit, program, *flags):
        libraries = f"-L{self.prefix / 'lib'}", "-lMLIR", "-lLLVM"
        self.run("c++", "-std=c++17", "-w", "-I", self.include, *flags, unit, "-o", program, *libraries)
        return program

    def build(self, source, build):
        packages = (f"-D{name}_DIR={(self.prefix / 'lib/cmake' / name.lower()).resolve()}" for name in ("MLIR", "LLVM"))
        self.run("cmake", "-S", source, "-B", build, "-G", "Ninja", *packages)
        self.run("ninja", "-C", build)
        return build
