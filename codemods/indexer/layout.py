"""Where an LLVM folder keeps its headers."""

import re
from pathlib import Path

# In an install; in a source checkout; in a build folder.
_INCLUDE_FOLDERS = ("include", "mlir/include", "llvm/include", "tools/mlir/include")
_TOPS = ("mlir-c", "mlir", "llvm", "llvm-c")


class Layout:
    def __init__(self, *folders: Path) -> None:
        """Give an install, a source checkout, or a source checkout and its build folder."""
        self._folders = folders
        candidates = (folder / each for folder in folders for each in _INCLUDE_FOLDERS)
        self.include_folders = [each.resolve() for each in candidates if each.is_dir()]
        self.headers: dict[str, Path] = {}
        """Each `.h` and `.td` file, by the name that includes it."""
        for top in _TOPS:
            for include in self.include_folders:
                root = (include / top).resolve()
                for path in sorted(root.rglob("*")):
                    if path.suffix in (".h", ".td"):
                        self.headers.setdefault(f"{top}/{path.relative_to(root).as_posix()}", path)

    def find(self, name: str) -> Path | None:
        return next((each / name for each in self.include_folders if (each / name).is_file()), None)

    @property
    def libraries(self) -> set[str]:
        """Only an install or a build folder lists them."""
        lists = (folder / "lib/cmake/mlir/MLIRTargets.cmake" for folder in self._folders)
        text = "".join(each.read_text("latin-1") for each in lists if each.is_file())
        return set(re.findall(r"add_library\((MLIR\w*)", text))
