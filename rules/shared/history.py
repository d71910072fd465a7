"""Which release the code is from, as far as can be told without `--from`."""

from codemods import Includes, Language, Project, upstream

_BEFORE_16 = ("llvm::Optional<", "llvm::None", "ADT/Optional.h", "emitAccessorPrefix", "NoSideEffect", "BlockAndValue")
_FROM_16 = ("std::optional<", "IRMapping", "FoldAdaptor")


def may_predate_16(project: Project) -> bool:
    """If not, a `.value()` or `.getValue()` on an unknown receiver is not worth a warning."""
    if project.origin is not None:
        return project.origin < 16
    sources = project.sources(Language.CPP, Language.TABLEGEN)
    is_newer = any(source.holds(sign) for source in sources for sign in _FROM_16)
    return not is_newer or any(source.holds(sign) for source in sources for sign in _BEFORE_16)


def shows_age(project: Project, release: int) -> bool:
    """Whether something proves the code to be from before this release."""
    return (project.origin or project.derived(_first_release_lacking_a_header) - 1) < release


def _first_release_lacking_a_header(project: Project) -> int:
    names = {name for source in project.sources(Language.CPP) for name in Includes.names(source)}
    lifetimes = (
        upstream.header_releases(name.removeprefix("mlir/include/")) for name in names if name.startswith("mlir")
    )
    return min((releases.stop for releases in lifetimes if releases), default=upstream.FOREVER)


def may_predate(project: Project, release: int) -> bool:
    """Whether the run crosses this release, and `--from` or the code itself suggests that it has to."""
    return project.crosses(release) and (shows_age(project, release) or project.derived(may_predate_16))
