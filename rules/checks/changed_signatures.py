"""Report each use that fitted one of LLVM's declarations in an older release, and fits none in the target.

It resolves overloads against an index of each real release, with C++'s conversions. It checks calls, constructors,
op builders, overrides, interface methods, ops in TableGen patterns, and what is done with a result or a field whose
type has changed. If the origin is known, it also warns of what has been deprecated since.
"""

from codemods import Example, Finding, Results, Rule, Source, cpp, error, tablegen, upstream, warning
from codemods.cpp import ApiCall, Breakage, Match, Span
from codemods.cpp.overloads.api_types import Member
from codemods.cpp.overloads.expressions import conversions_of
from codemods.cpp.sites.api_calls import FunctionCall
from codemods.cpp.sites.api_uses import ChangedValue, Suspect, Suspects, assigned_value, consumer_of, destination
from codemods.cpp.sites.overrides import ModelMethod, override_at
from codemods.engine.findings import Severity
from codemods.engine.required import is_required_only
from codemods.tablegen.brackets import dag_arguments
from codemods.tables.selection import rows_in
from codemods.upstream import Api, Declaration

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
    elif is_required_only(call.match.project):
        return
    elif call.match.project.origin is not None and (deprecated := call.on_target.deprecated):
        yield _deprecation(call.match, deprecated)


def _deprecation(match: Match, declaration: Declaration) -> Finding:
    advice = f": {declaration.deprecation}" if declaration.deprecation else ""
    return warning(match.start, f"`{declaration.qualified_name}` is deprecated{advice}")


@rule.on(Suspects(shape="hook"))
def check_override(match: Suspect) -> Results:
    method = override_at(match)
    breakage = method.breakage if method and match.among(method.bases) else None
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
    uses = value.uses()
    if any(_breaks(value, use) for use in uses):
        yield error(value.match.start, f"{_new_type(value)}, which does not fit here")
    elif _is_unlike_the_old(value) and not all(_is_checked(value, use) for use in uses):
        yield warning(value.match.start, f"{_new_type(value)}: check this use", if_before=value.since.position)


def _breaks(value: ChangedValue, use: Span) -> bool:
    """Whether the use stores the value, assigns to it or calls a method of it, in a way that the new type rules out."""
    code, typing = value.match.code, value.match.typing
    if assigned := assigned_value(code, use):
        return not typing.conversions.fit(typing.at(assigned), typing.at(use).value)
    method = consumer_of(code, use) if code.followed_by(use.end, ".", "->") else None
    if isinstance(method, FunctionCall):
        holder = typing.holder(method.call)
        if not holder.name or not typing.knows_members_of(holder):
            return False
        if typing.callees(method.call):  # The method remains, but what it gives may lack the next one in a chain.
            is_chained = code.followed_by(method.span.end, ".", "->")
            return is_chained and value.old.at(method.span) != typing.at(method.span) and _breaks(value, method.span)
        # The index leaves out some of the methods that every op has.
        is_listed = holder.is_exact and not typing.conversions.as_base(holder, "mlir::OpState")
        return is_listed or method.breakage is not None
    return not typing.conversions.fit(typing.at(use), destination(typing, code, use))


def _is_unlike_the_old(value: ChangedValue) -> bool:
    """Whether neither type converts to the other."""
    typing = value.match.typing
    old, new = value.old.at(value.span), typing.at(value.span)
    if old.name == "void":
        return False
    if old.name != new.name and typing.written(f"::{old.name}", value.span.start).name == new.name:
        return False  # The class has moved, and its old name is an alias.
    if old.pointers and not old.is_exact:
        return False  # The resolver describes an iterator as a pointer, which no real iterator converts to.
    return not typing.conversions.fit(new, old.value) and not typing.conversions.fit(old, new.value)


def _is_checked(value: ChangedValue, use: Span) -> bool:
    code = value.match.code
    consumer = consumer_of(code, use)
    if consumer and consumer.on_target.candidates:
        return True
    is_stored = assigned_value(code, use) or destination(value.match.typing, code, use).name
    return bool(is_stored) or cpp.Usage(code, use).is_statement


def _new_type(value: ChangedValue) -> str:
    match = value.match
    when = upstream.apis(match.project).when(value.since.position)
    old, new = (each.at(value.span)._replace(reference="") for each in (value.old, match.typing))
    return f"`{match.word}` had the type `{old}` before {when}, and now has `{new}`"


def _ops_in_patterns(source: Source) -> set[str]:
    """The words that may be records of MLIR's ops, such as `Arith_AddIOp`, in a file with rewrite patterns."""
    has_patterns = not source.words.isdisjoint(("Pat", "Pattern"))
    return {word for word in source.words_ending_in("Op") if "_" in word} if has_patterns else set()


@rule.on(tablegen.Names(among_file=_ops_in_patterns))
def check_op_in_pattern(name: tablegen.Name) -> Results:
    """A pattern has to give each of an op's operands and attributes, even the optional ones."""
    apis = upstream.apis(name.source.project)
    arguments = dag_arguments(name.source, name.start)
    new = _arguments_of_op(apis.target, name.text) if arguments is not None else None
    if arguments is None or new is None or "either" in arguments or name.is_projects_own:
        return
    count = sum(each not in ("returnType", "location") for each in arguments)
    for old_api, since in reversed(apis.history.steps(apis.origin, apis.target)):
        old = _arguments_of_op(old_api, name.text)
        # The index lacks an op's properties, so one that seems to have lost an attribute may not have.
        if old is not None and len(old) == count < len(new):
            when = apis.when(since.position)
            yield error(
                name.start, f"`{name.text}` changed in {when}: it took ({', '.join(old)}), and takes ({', '.join(new)})"
            )
            return


def _arguments_of_op(api: Api, record: str) -> list[str] | None:
    """The names of the operands and attributes. None unless the record is named after a dialect and an op's class."""
    dialect, _, short_name = record.rpartition("_")
    classes = (f"{each.namespace}::{short_name}" for each in api.homes_of(short_name))
    mnemonics = [
        api.mnemonics.get(each, "") for each in classes if each.lower() == f"mlir::{dialect}::{short_name}".lower()
    ]
    ops = [op for mnemonic in mnemonics for op in api.declarations("op", mnemonic)]
    return [each.name for each in ops[0].parameters if each.role.endswith(("operand", "attribute"))] if ops else None


def _mismatch(match: Match, breakage: Breakage) -> str:
    old = breakage.old.overloads[0].declaration
    when = upstream.apis(match.project).when(breakage.since.position)
    name = f"the builder of `{old.owner}`" if old.kind == "builder" else f"`{old.qualified_name}`"

    def distance(new: Member) -> int:
        old_parts, new_parts = (
            {part for each in one.parameters for part in each[:2]} for one in (old, new.declaration)
        )
        return len(old_parts ^ new_parts)

    nearest = sorted((each for each in breakage.new.candidates if each.is_written), key=distance)
    if nearest and str(nearest[0].declaration) == str(old):
        return f"`{old}` no longer fits from {when} on: {_changed_types(match, breakage, nearest[0])}"
    now = " or ".join(f"`{each.declaration}`" for each in nearest[:_OVERLOADS_SHOWN])
    return f"{name} changed in {when}: it was `{old}`, and is now {now or 'without such a constructor'}"


def _changed_types(match: Match, breakage: Breakage, new: Member) -> str:
    """Explains a declaration that reads as before: an alias in it has changed, or else a conversion or an argument."""
    count, old = len(new.declaration.parameters), breakage.old
    before = conversions_of(match.project, old.api).parameter_types(old.overloads[0].member, count)
    now = match.typing.conversions.parameter_types(new, count)
    changes = [f"`{one}` has become `{other}`" for one, other in zip(before, now, strict=True) if one != other]
    return ", and ".join(changes) or "an argument no longer converts to its parameter"
