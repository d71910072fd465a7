"""Whether code may still be from before release 16."""

from codemods import Language, Project

_BEFORE_16 = ("llvm::Optional<", "llvm::None", "ADT/Optional.h", "emitAccessorPrefix", "NoSideEffect", "BlockAndValue")
_FROM_16 = ("std::optional<", "IRMapping", "FoldAdaptor")


def may_predate_16(project: Project) -> bool:
    """If not, a `.value()` or `.getValue()` on an unknown receiver is not worth a warning."""
    if project.origin is not None:
        return project.origin < 16
    texts = [source.text for source in project.sources(Language.CPP, Language.TABLEGEN)]
    is_newer = any(sign in text for sign in _FROM_16 for text in texts)
    return not is_newer or any(sign in text for sign in _BEFORE_16 for text in texts)
