"""Which ops have no generated `create` for a call."""

from codemods import Language, Prefixed, Project, Source, cpp

# These got a `create` in 22. On 21 a literal 0 would even compile, to the `create` that they inherit.
_HAND_BUILT_UPSTREAM = ("ConstantIndexOp", "ConstantIntOp", "ConstantFloatOp", "AffineDmaStartOp", "AffineDmaWaitOp")
_DECLARES_BUILD = Prefixed("void", r"[\s\\]+build\b")


def may_see_hand_built_ops(source: Source) -> bool:
    """Whether the file or a header declares a `build`. Most projects have none, and then no op is looked up."""
    return source.project.derived(_shares_a_build) or source.derived(_declares_build)


def _shares_a_build(project: Project) -> bool:
    shared = (each for each in project.sources(Language.CPP, Language.TABLEGEN) if not cpp.is_translation_unit(each))
    return bool(project.include_folders) or any(map(_declares_build, shared))


def _declares_build(source: Source) -> bool:
    return _DECLARES_BUILD.is_in(source.text)


def is_built_by_hand_upstream(op: cpp.Type) -> bool:
    """Whether it is one of MLIR's own ops that got their `create` a release after the others."""
    return op.short_name in _HAND_BUILT_UPSTREAM and all(each.is_upstream for each in op.classes)


def is_built_by_hand(op: cpp.Type, argument_count: int) -> bool:
    """Whether a call with this many arguments after the location may be to a `build` that has no `create`."""
    return any(
        any(build.takes(argument_count + 2) for build in definition.written_members("build"))
        and not any(create.takes(argument_count + 2) for create in definition.written_members("create"))
        for definition in op.classes
        if not definition.is_upstream
    )
