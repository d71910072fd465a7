"""The C and C++ declarations of an LLVM: MLIR's, and those of the parts of LLVM that MLIR projects use."""

import re
from collections.abc import Iterator

from codemods.indexer.headers import HeaderReader, UnreadableHeader
from codemods.indexer.layout import Layout
from codemods.indexer.spelling import Speller
from codemods.upstream import Declaration, Parameter

COVERED = re.compile(
    r"mlir(?:-c)?/"
    r"|llvm/(?:ADT|Support|TargetParser)/(?!AArch64|AMD|ARM|CSKY|Hexagon|LoongArch|MSP430|Mips|PPC|RISCV|X86|Xtensa)[^/]*$"
    r"|llvm/(?:IR/(?:Module|DataLayout|LLVMContext|LegacyPassManager|Verifier|Function|Type|DerivedTypes)"
    r"|Target/Target(?:Machine|Options)|MC/(?:TargetRegistry|SubtargetFeature)|Linker/Linker|IRReader/IRReader"
    r"|Bitcode/Bitcode(?:Reader|Writer)|ExecutionEngine/Orc/JITTargetMachineBuilder|Support/LSP/\w+)\.h$"
)
# Ops have these for MLIR's own use, or one for each attribute. Listing them would double the index.
OP_BOILERPLATE = re.compile(
    r"getODS\w+|odsIndex_\w+|\w*Properties\w*|\w+InherentAttrs?|verifyInvariants\w*|get\w+AttrName|getAttributeNames"
    r"|getOperationName|(?:Fold|Generic)?Adaptor|parse|print|verify|getEffects|getCanonicalizationPatterns"
    r"|inferReturnTypes|fold|getAsmResultNames|inferResultRanges|remove\w+Attr"
    r"|get(?:Extensions|Capabilities|MinVersion|MaxVersion|Profiles)"
)
# Most ops have these, and they give an op no member that its users call.
_EMPTY_TRAIT = re.compile(
    r", (?:OpTrait::(?:Zero\w+|OpInvariants|AlwaysSpeculatableImplTrait)|BytecodeOpInterface::Trait)(?=[,>])"
)
_GENERATED_BODY = re.compile(
    r"getODS|getProperties\(\)|getAttributeNameForIndex|\(\*this\)->(?:[gs]et|remove)|\bods[A-Z]"
)
_LONGEST_INITIALIZER = 120


class CppApi:
    def __init__(self, layout: Layout) -> None:
        self.unread: dict[str, str] = {}
        reader = HeaderReader(layout.include_folders)
        written: list[Declaration] = []
        headers = [name for name in layout.headers if name.endswith(".h") and COVERED.match(name)]
        headers.sort(key=lambda name: name != "mlir-c/IR.h")  # The other C headers use its macros.
        for header in headers:
            try:
                written += reader.read(header, layout.headers[header])
            except (OSError, UnreadableHeader) as error:
                self.unread[header] = str(error)
                continue
            if reader.preprocessor.lacks_generated_code:
                self.unread[header] = "it includes a generated file that is not there"
        self.speller = Speller(written)
        self.declarations = [_without_empty_traits(self.speller.respelled(d)) for d in _without_boilerplate(written)]


def _without_boilerplate(declarations: list[Declaration]) -> Iterator[Declaration]:
    ops = {each.owner for each in declarations if each.name == "getOperationName" and "static" in each.specifiers}
    for each in declarations:
        if each.kind == "forward" or each.owner.partition("::")[0] == "std":
            continue
        if each.kind == "variable" and len(each.value) > _LONGEST_INITIALIZER:
            each = each._replace(value="...")
        if each.owner not in ops:
            yield each
        elif each.name == "build" and each.kind == "function":
            if not any(parameter.type.endswith("Properties &") for parameter in each.parameters):
                yield Declaration(
                    each.owner, "build", "builder", "", each.parameters[2:], _without_static(each), "", "", *each[-2:]
                )
        elif each.kind != "using" and not OP_BOILERPLATE.fullmatch(each.name):
            yield each._replace(value="") if _GENERATED_BODY.search(each.value) else each


def _without_empty_traits(declaration: Declaration) -> Declaration:
    if declaration.kind != "class" or not declaration.parameters:
        return declaration
    return declaration._replace(
        parameters=tuple(Parameter(_EMPTY_TRAIT.sub("", b.type)) for b in declaration.parameters)
    )


def _without_static(function: Declaration) -> tuple[str, ...]:
    return tuple(each for each in function.specifiers if each != "static")
