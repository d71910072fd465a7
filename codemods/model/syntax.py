"""Parses MLIR's syntax for shaped types. `str` prints it."""

import re

from codemods.model.layouts import AffineLayout, Layout, Size, StridedLayout
from codemods.model.types import (
    InvalidType,
    MemRefType,
    RankedTensorType,
    ShapedType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)


def parse_type(text: str) -> ShapedType:
    """Parses a shaped type whose aliases are expanded. Raises InvalidType for any other text."""
    found = re.fullmatch(
        r"\s*(memref|tensor|vector)\s*<((?:\s*(?:\d+|[?*]|\[[\dx ]+\])\s*x)*)(.+)>\s*", text, re.DOTALL
    )
    if not found:
        raise InvalidType(f"`{text}` is not a shaped type")
    kind, sizes, (element, *attributes) = found[1], "".join(found[2].split()), _split(found[3])
    if not re.match(r"[A-Za-z!]", element):
        raise InvalidType(f"`{text}` has no element type")
    layout = parse_layout(attributes.pop(0)) if kind == "memref" and _starts_with_layout(attributes) else None
    if len(attributes) > (0 if kind == "vector" else 1) or ("[" in sizes and kind != "vector"):
        raise InvalidType(f"`{text}` has parts that a {kind} does not")
    attribute = attributes[0] if attributes else None
    if sizes == "*x" and kind != "vector" and not layout:
        return UnrankedMemRefType.get(element, attribute) if kind == "memref" else UnrankedTensorType.get(element)
    shape = [_size(size) for size in re.findall(r"\d+|[?*]", sizes)]
    if kind == "vector":
        starts = (size.start() for size in re.finditer(r"\d+", sizes))
        return VectorType.get(shape, element, [sizes.rfind("[", 0, at) > sizes.rfind("]", 0, at) for at in starts])
    if kind == "tensor":
        return RankedTensorType.get(shape, element, attribute)
    return MemRefType.get(shape, element, layout, attribute)


def parse_layout(text: str) -> Layout:
    """Parses `strided<...>`, `affine_map<...>`, or a bare affine map."""
    if found := re.fullmatch(r"strided\s*<\s*\[(.*)\]\s*(?:,\s*offset\s*:(.*))?>", text):
        return StridedLayout(tuple(map(_size, _split(found[1]))), _size(found[2] or "0"))
    found = re.fullmatch(r"(?:affine_map\s*<\s*)?\((.*?)\)\s*(?:\[(.*?)\])?\s*->\s*\((.*)\)\s*>?", text)
    if not found:
        raise InvalidType(f"`{text}` is not a layout")
    dimensions, symbols = _split(found[1]), _split(found[2] or "")
    names = {name: f"{kind}{n}" for kind, each in (("d", dimensions), ("s", symbols)) for n, name in enumerate(each)}
    results = re.sub(r"[\w$]+", lambda word: names.get(word[0], word[0]), found[3])
    return AffineLayout(len(dimensions), tuple(_split(results)), len(symbols))


def _starts_with_layout(attributes: list[str]) -> bool:
    return bool(attributes) and attributes[0].startswith(("strided", "affine_map", "("))


def _size(text: str) -> Size:
    if not re.fullmatch(r"\s*(\?|-?\d+)\s*", text):
        raise InvalidType(f"`{text}` is not a size")
    return None if "?" in text else int(text)


def _split(text: str) -> list[str]:
    """Splits at the commas outside brackets and strings."""
    items, start, depth = [], 0, 0
    for token in re.finditer(r'"(?:\\.|[^"\\])*"|->|[<(\[{}\])>,]', text):
        if token[0] in "<([{":
            depth += 1
        elif token[0] in "}])>":
            depth -= 1
        elif token[0] == "," and not depth:
            items.append(text[start : token.start()].strip())
            start = token.end()
    return [*items, text[start:].strip()] if text.strip() else []
