"""Report each use that fitted one of LLVM's declarations in an older release, and fits none in the target.

It resolves overloads against an index of each real release, with C++'s conversions. It checks calls, constructors,
op builders, overrides, interface methods, and what is done with a result or a field whose type has changed. If the
origin is known, it also warns of what has been deprecated since.
"""

from codemods import Example, Finding, Results, Rule, cpp, error, upstream, warning
from codemods.cpp import ApiCall, Breakage, Match, Span
from codemods.cpp.sites.api_uses import ChangedValue, Suspect, Suspects, assigned_value, consumer_of, destination
from codemods.cpp.sites.overrides import ModelMethod, override_at
from codemods.engine.findings import Severity
from codemods.tables.selection import rows_in
from codemods.upstream import Declaration

rule = Rule(
    "changed-signatures",
    __doc__,
    available=14,
    due=14,
    fallback=True,
    only_in=cpp.sees_llvm,
    example=Example(
        "auto f() { return mlir::bufferization::getBuffer(rewriter, value, options); }", finding="BufferizationState"
    ),
)

_OVERLOADS_SHOWN = 2


@rule.on(cpp.ApiCalls())
def check_call(call: ApiCall) -> Results:
    breakage = call.breakage
    if breakage and breakage.new.candidates:
        yield error(call.match.start, _mismatch(call.match, breakage))
    elif call.match.name.has_template_arguments:
        return  # `create` and the casts have rules of their own, which a user may have turned off.
    elif call.match.project.origin is not None and (deprecated := call.on_target.deprecated):
        yield _deprecation(call.match, deprecated)


def _deprecation(match: Match, declaration: Declaration) -> Finding:
    advice = f": {declaration.deprecation}" if declaration.deprecation else ""
    return warning(match.start, f"`{declaration.qualified_name}` is deprecated{advice}")


@rule.on(Suspects(shape="hook"))
def check_override(suspect: Suspect) -> Results:
    match = suspect.match
    method = override_at(match)
    breakage = method.breakage if method and suspect.among(method.bases) else None
    if not method or not breakage:
        return
    is_needed = method.is_marked or (breakage.new.candidates and isinstance(method, cpp.InterfaceMethod))
    if not is_needed and match.project.origin is None:
        return  # It may be a method of the project's own, in code that is up to date.
    severity: Severity = "error" if is_needed else "warning"
    if breakage.new.candidates:
        yield Finding(severity, match.start, _mismatch(match, breakage))
    elif method.has_moved(breakage) or (match.qualifier and match.word in rows_in(match.project, "members")):
        return  # An op may keep a method that its interface has renamed, once its TableGen declares it.
    elif is_needed or isinstance(method, ModelMethod):
        old, when = breakage.old.overloads[0].declaration, upstream.apis(match.project).when(breakage.since.position)
        yield Finding(severity, match.start, f"from {when} on, `{old.owner}` has no `{old}` to override")


@rule.on(cpp.ChangedValues())
def check_value(value: ChangedValue) -> Results:
    match = value.match
    if not any(_breaks(value, use) for use in value.uses()):
        if _needs_a_look(value):
            yield warning(match.start, f"{_new_type(value)}: check this use")
    else:
        yield error(match.start, f"{_new_type(value)}, which does not fit here")


def _breaks(value: ChangedValue, use: Span) -> bool:
    """Whether the use stores the value, or assigns to it, in a way that the new type does not allow."""
    code, typing = value.match.code, value.match.typing
    if assigned := assigned_value(code, use):
        return not typing.conversions.fit(typing.at(assigned), typing.at(use).value)
    return not typing.conversions.fit(typing.at(use), destination(typing, code, use))


def _needs_a_look(value: ChangedValue) -> bool:
    """Whether the new type cannot stand in for the old, in a use that nothing else checks."""
    code, new = value.match.code, value.match.typing
    old_type = value.old.at(value.span)
    if value.match.project.origin is None or old_type.name == "void":
        return False
    if new.conversions.fit(new.at(value.span), old_type.value):
        return False
    for use in value.uses():
        consumer = consumer_of(code, use)
        is_checked = (consumer and consumer.on_target.candidates) or (consumer and consumer.breakage)
        is_unused = cpp.Usage(code, use).is_statement
        if not (is_checked or is_unused or assigned_value(code, use) or destination(new, code, use).name):
            return True
    return False


def _new_type(value: ChangedValue) -> str:
    match = value.match
    when = upstream.apis(match.project).when(value.since.position)
    old, new = (each.at(value.span)._replace(reference="") for each in (value.old, match.typing))
    return f"`{match.word}` gave `{old}` before {when}, and now gives `{new}`"


def _mismatch(match: Match, breakage: Breakage) -> str:
    old = breakage.old.overloads[0].declaration
    when = upstream.apis(match.project).when(breakage.since.position)
    name = f"the builder of `{old.owner}`" if old.kind == "builder" else f"`{old.qualified_name}`"

    def distance(new: Declaration) -> int:
        old_parts, new_parts = ({part for each in one.parameters for part in each[:2]} for one in (old, new))
        return len(old_parts ^ new_parts)

    nearest = sorted((each.declaration for each in breakage.new.candidates if each.is_written), key=distance)
    now = " or ".join(f"`{each}`" for each in nearest[:_OVERLOADS_SHOWN])
    return f"{name} changed in {when}: it was `{old}`, and is now {now or 'without such a constructor'}"
