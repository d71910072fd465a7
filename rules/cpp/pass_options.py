"""Give One-Shot Bufferize's pass its own options struct.

From 21 `createOneShotBufferizePass` takes `OneShotBufferizePassOptions`. `OneShotBufferizationOptions` still exists,
for other uses, so a variable changes type only if all that it does is to set fields that both have.
"""

from codemods import Edit, Example, Fix, Results, cpp, error
from codemods.cpp import Match

rule = cpp.Rule(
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

OLD, NEW = "OneShotBufferizationOptions", "OneShotBufferizePassOptions"
COMMON_FIELDS = (
    "allowReturnAllocsFromLoops allowUnknownOps analysisFuzzerSeed bufferizeFunctionBoundaries checkParallelRegions "
    "copyBeforeWrite dumpAliasSets printConflicts testAnalysisOnly"
).split()


@rule.on(cpp.Calls("createOneShotBufferizePass"))
def change_struct(match: Match) -> Results:
    code, arguments = match.code, match.call.arguments
    type = match.resolver.type_at(arguments[0]) if arguments else None
    if not type or type.short_name != OLD or cpp.is_projects_own(match):
        return
    variable = match.resolver.declarations.local(code.compact(*arguments[0]), match.start)
    is_alone = (
        variable and not code.preceded_by(variable.offset, ",") and code.followed_by(variable.name_end, ";", "{};")
    )
    if variable and variable.role == "variable" and variable.type.endswith(OLD) and is_alone:
        others = (use + len(variable.name) for use in cpp.uses(variable) if use != arguments[0].start)
        if all(code.text[end] == "." and code.word_at(end + 1) in COMMON_FIELDS for end in others):
            start = code.text.index(OLD, variable.type_start)
            yield Fix(Edit(start, start + len(OLD), NEW))
            return
    yield error(match.start, f"this pass now takes `{NEW}`, whose fields are its command-line options")
