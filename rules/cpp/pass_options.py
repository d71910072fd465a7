"""Give One-Shot Bufferize's pass its own options struct.

From 21 `createOneShotBufferizePass` takes `OneShotBufferizePassOptions`. `OneShotBufferizationOptions` still exists,
for other uses, so a variable changes type only if all that it does is to set fields that both have.
"""

from codemods import Change, Edit, Example, Fix, Results, Rule, cpp
from codemods.cpp import Match

rule = Rule(
    "pass-options",
    __doc__,
    available=21,
    due=21,
    removed=21,
    only_in=cpp.sees_llvm,
    example=Example(
        """
        void add(OpPassManager &pm) {
          bufferization::OneShotBufferizationOptions options;
          options.allowUnknownOps = true;
          pm.addPass(bufferization::createOneShotBufferizePass(options));
        }
        """,
        """
        void add(OpPassManager &pm) {
          bufferization::OneShotBufferizePassOptions options;
          options.allowUnknownOps = true;
          pm.addPass(bufferization::createOneShotBufferizePass(options));
        }
        """,
    ),
)

OWN_OPTIONS = Change(
    "bufferize-pass-options",
    21,
    has="mlir::bufferization::OneShotBufferizePassOptions",
    advice="this pass now takes `OneShotBufferizePassOptions`, whose fields are its command-line options",
)
OLD, NEW = "OneShotBufferizationOptions", "OneShotBufferizePassOptions"
COMMON_FIELDS = (
    "allowReturnAllocsFromLoops allowUnknownOps analysisFuzzerSeed bufferizeFunctionBoundaries checkParallelRegions "
    "copyBeforeWrite dumpAliasSets printConflicts testAnalysisOnly"
).split()


@rule.on(cpp.Calls("createOneShotBufferizePass"))
def change_struct(match: Match) -> Results:
    arguments = match.call.arguments
    type = match.resolver.type_at(arguments[0]) if arguments else None
    if not type or type.short_name != OLD or cpp.is_projects_own(match):
        return
    variable = cpp.local_at(match.code, arguments[0])
    if variable and _is_default_constructed(variable) and _has_only_common_uses(variable, arguments[0]):
        yield Fix(Edit(*cpp.written_type(variable).name, NEW))
    else:
        yield OWN_OPTIONS.report(match.start)


def _is_default_constructed(variable: cpp.Declaration) -> bool:
    arguments = cpp.constructor_arguments(variable)
    if variable.role != "variable" or not variable.type.endswith(OLD) or arguments is None:
        return False
    return all(cpp.is_empty_value(variable.code, argument) for argument in arguments)


def _has_only_common_uses(variable: cpp.Declaration, argument: cpp.Span) -> bool:
    members = (usage.member for usage in cpp.usages(variable) if usage.span != argument)
    return all(member and member.name in COMMON_FIELDS for member in members)
