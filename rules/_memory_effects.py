"""Finds the value that an op declares a memory effect on, for the rule that fixes it and the one that reports it."""

from codemods import Change, cpp

EFFECTS_ON_OPERANDS = Change(
    "effects-on-operands",
    19,
    has="mlir::SideEffects::EffectInstance::getEffectValue",
    advice="an effect is now on an `OpOperand *`, an `OpResult` or a `BlockArgument`, not a `Value`",
)
EFFECTS = cpp.StaticCalls("Read", "Write", "Allocate", "Free", after="MemoryEffects::", method="get")


def affected_value(effect: cpp.StaticCall) -> cpp.Span | None:
    """`value` in `effects.emplace_back(MemoryEffects::Read::get(), value, ...)`."""
    argument = effect.usage.argument
    if not argument or argument.position != 0 or len(argument.call.arguments) < 2:
        return None
    return argument.call.arguments[1]
