"""Follows an imported name through the project's modules to MLIR's bindings."""

import os
import re
from collections.abc import Iterable, Iterator

from codemods.engine.language import Language
from codemods.engine.memo import lazy
from codemods.engine.project import Project, Source
from codemods.python.outline import Outline, dotted_before, join, masked

ROOTS = (
    "mlir jaxlib.mlir jax._src.lib.mlir jax.extend.mlir jax.interpreters.mlir circt pycde.circt torch_mlir "
    "_torch_mlir_config iree.compiler"
).split()
UNKNOWN = "?"
"""Stands for a name or a class that is not known."""
Names = frozenset[str]
"""The qualified names that an expression may stand for. With more than one, it is ambiguous."""
NO_NAME = frozenset([UNKNOWN])

_MEMBER = r"(?:_mlir_libs\._mlir\.)?((?:ir|passmanager|dialects)(?:\..*)?)"
# Projects name their copy of the bindings after them, as in `acme_mlir` or `acme._mlir`.
_UNDER_OWN_ROOT = rf"(?:\w+\.)*?(?:\w*_)?mlir(?:_\w+)?\.{_MEMBER}"
_GENERATED_MODULE = r"^dialects\._(\w+)_ops_gen\b"
_DOWNSTREAM = (
    r"\b_mlir_libs\b|\bdialects\.(?!(?:affine|arith|builtin|cf|func|gpu|linalg|math|memref|scf|std|tensor|vector)\.)"
)


def is_of_bindings(name: str) -> bool:
    """Whether a resolved name belongs to MLIR's bindings."""
    return f"{name}.".startswith(("mlir.ir.", "mlir.passmanager.", "mlir.dialects."))


def _is_built_on_mlir(name: str) -> bool:
    """Whether the name belongs to the bindings, or to an extension module that a project builds on them."""
    return is_of_bindings(name) or "_mlir_libs" in name


class Modules:
    """Resolves imported names across the project's files."""

    def __init__(self, project: Project) -> None:
        self._project = project
        roots = "|".join(map(re.escape, (*project.python_roots, *ROOTS)))
        self._under_root = re.compile(rf"(?:{roots})\.{_MEMBER}")
        self._resolved: dict[tuple[str, str], Names] = {}
        self._open: set[tuple[str, str]] = set()
        """The files and names that are being looked up. Modules may import each other."""
        self._cycles = 0
        """How often a look-up came back to itself. What is found on the way there is partial, and is not kept."""

    def resolve(self, importer: Source, name: str) -> Names:
        """Resolves an imported name. A name of the bindings is returned under `mlir`, and any other as written."""
        key = (os.path.dirname(importer.path), name)
        if known := self._resolved.get(key):
            return known
        cycles = self._cycles
        names = frozenset(each if _is_built_on_mlir(each) else name for each in [*self._follow(*key)] or [name])
        if cycles == self._cycles or not self._open:
            self._resolved[key] = names
        return names

    def is_own(self, name: str) -> bool:
        """Whether the module that has this class is a file of the project."""
        path = name.partition(".ir.")[0].replace(".", os.sep)
        return any(home.endswith(os.sep + path) for home in self._homes.get("ir", ()))

    def is_withheld(self, name: str) -> bool:
        """Whether a package of the project stands in for one of the bindings, and does not hand this module on."""
        *package, word = name.split(".")
        if not package:
            return False
        for home in self._homes.get(package[0], ()):
            if listing := self._file(os.path.join(home, *package), "__init__.py"):
                outline = listing.derived(Outline)
                targets = (each for targets in outline.targets.values() for each in targets if each[0] != ".")
                if not outline.binds(word) and any(map(self._under_root.fullmatch, targets)):
                    return True
        return False

    def through_stars(self, importer: Source, name: str) -> Names:
        """What a name that the file does not bind may be.

        `ir` has the classes and dialects have the ops, but a downstream dialect may have its own `IntegerAttr`.
        """
        head = name.partition(".")[0]
        owner = "mlir.passmanager" if head == "PassManager" else "mlir.ir"
        is_core = head[:1].isupper() and not head.endswith("Op")
        cannot_have_it = {"mlir.ir", "mlir.passmanager"}
        if is_core:
            cannot_have_it.remove(owner)
        found: set[str] = set()
        for module in importer.derived(Outline).stars:
            if self.resolve(importer, module).isdisjoint(cannot_have_it):
                found |= self.resolve(importer, join(module, name))
        if f"{owner}.{name}" in found:
            return frozenset(each for each in found if each == f"{owner}.{name}" or re.search(_DOWNSTREAM, each))
        return frozenset(found)

    def in_module(self, module: Source, name: str) -> Names:
        """What a dotted name means at the top level of a file. Empty if the file does not bind it."""
        head, _, rest = name.partition(".")
        if (module.path, head) in self._open:
            self._cycles += 1
            return frozenset()
        self._open.add((module.path, head))
        try:
            outline = module.derived(Outline)
            found = [self.resolve(module, join(target, rest)) for target in outline.targets.get(head, ())]
            aliases = outline.aliases.get(head, ())
            found += [(value and self.in_module(module, join(value, rest))) or NO_NAME for value in aliases]
            return frozenset().union(*found) or self.through_stars(module, name)
        finally:
            self._open.remove((module.path, head))

    def _follow(self, folder: str, name: str) -> Iterable[str]:
        if rooted := self._under_root.fullmatch(name):
            return [_canonical(rooted[1])]
        parts = name.lstrip(".").split(".")
        if dots := len(name) - len(name.lstrip(".")):
            return self._walk(os.path.normpath(os.path.join(folder, *[".."] * (dots - 1))), parts)
        homes = [home for home in self._homes.get(parts[0], ()) if not self._file(home, "__init__.py")]
        homes = [folder] if folder in homes else homes
        if not homes and (rooted := re.fullmatch(_UNDER_OWN_ROOT, name)):
            return [_canonical(rooted[1])]
        return [each for home in homes for each in self._walk(home, parts)]

    def _walk(self, folder: str, parts: list[str]) -> Iterable[str]:
        if not parts or not parts[0]:
            return ()
        package = self._file(folder, "__init__.py")
        if module := self._file(folder, parts[0] + ".py"):
            return self.in_module(module, ".".join(parts[1:])) if parts[1:] else ()
        if os.path.isdir(os.path.join(folder, parts[0])) and self._has_python(os.path.join(folder, parts[0])):
            return self._walk(os.path.join(folder, parts[0]), parts[1:])
        exported = self.in_module(package, ".".join(parts)) if package else frozenset()
        is_open = package and (package.path, parts[0]) in self._open
        if any(map(is_of_bindings, exported)) or (package and not is_open and package.derived(Outline).binds(parts[0])):
            return exported
        return self._added_by_build(folder, parts)

    def _added_by_build(self, folder: str, parts: list[str]) -> Iterator[str]:
        """A project's build copies MLIR's modules in beside its own, so the source tree lacks them."""
        above = folder.split(os.sep)
        missing = ".".join(["dialects", *parts] if above[-1] == "dialects" else parts)
        rooted = (self._under_root.fullmatch(".".join(above[index:] + parts)) for index in range(len(above) + 1))
        found = next(filter(None, rooted), None) or re.fullmatch(_UNDER_OWN_ROOT, ".".join(parts))
        if not found and (member := re.fullmatch(_MEMBER, missing)) and self._mentions_mlir:
            found = member
        if found:
            yield _canonical(found[1])

    def _file(self, folder: str, name: str) -> Source | None:
        path = os.path.join(folder, name)
        return self._project.files.get(path) or (Source(self._project, path) if os.path.isfile(path) else None)

    def _has_python(self, folder: str) -> bool:
        parent, name = os.path.split(folder)
        return parent in self._homes.get(name, ()) or bool(self._file(folder, "__init__.py"))

    @lazy
    def _homes(self) -> dict[str, set[str]]:
        """The folders that hold a module or package of each name."""
        homes: dict[str, set[str]] = {}
        for source in self._project.sources(Language.PYTHON):
            folder, name = os.path.split(source.path.removesuffix(".py"))
            while name and folder not in homes.setdefault(name, set()):
                homes[name].add(folder)
                folder, name = os.path.split(folder)
        return homes

    @lazy
    def _mentions_mlir(self) -> bool:
        return any(source.holds("MLIR") or source.holds("mlir") for source in self._project.files.values())


def _canonical(member: str) -> str:
    return "mlir." + re.sub(_GENERATED_MODULE, r"dialects.\1", member)


def uses_bindings(source: Source) -> bool:
    """Whether the file imports something of MLIR's, itself or through another module."""
    return source.derived(_uses_bindings)


def _uses_bindings(source: Source) -> bool:
    outline, modules = source.derived(Outline), source.project.derived(Modules)
    if any(is_of_bindings(name) for star in outline.stars for name in modules.resolve(source, star)):
        return True

    def spellings() -> Iterator[str]:
        yield from outline.targets
        for dotted in set(re.findall(r"(?<![\w.])[A-Za-z_][\w.]*", source.derived(masked))):
            if outline.stars or dotted.partition(".")[0] in outline.targets:
                yield dotted.rstrip(".")

    return any(is_of_bindings(name) for each in spellings() for name in modules.in_module(source, each))


def under_unknown_roots(source: Source, trigger: str) -> Iterator[tuple[int, str]]:
    """The matches that name something in an `ir` module that is not known to be MLIR's. Nothing is parsed.

    Each comes as its end, and the qualified name.
    """
    modules = source.project.derived(Modules)
    for found in re.finditer(trigger, source.text):
        code, end = source.derived(masked), found.end()
        if not (dotted := dotted_before(code, end)):
            continue
        for name in sorted(modules.in_module(source, dotted)):
            if ".ir." in name and name[0] != "." and not is_of_bindings(name) and not modules.is_own(name):
                yield end, name
