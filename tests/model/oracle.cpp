// Answers, with real MLIR, one question per line:
//   get|KIND|SHAPE|ELEMENT|A|B      A and B are the kind's other parts, or empty for their defaults
//   build|TYPE|PART=VALUE|...
//   clone|TYPE|SHAPE|ELEMENT        SHAPE is `same` to keep it
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Diagnostics.h"
#include <deque>
#include <iostream>

using namespace mlir;
using llvm::cast, llvm::cast_or_null, llvm::dyn_cast;

static MLIRContext context;
static Type type(StringRef text) { return parseType(text, &context); }
static Attribute attribute(StringRef text) { return text.empty() ? Attribute() : parseAttribute(text, &context); }
static InFlightDiagnostic complain() { return emitError(UnknownLoc::get(&context)); }

static MemRefLayoutAttrInterface layout(StringRef text) {
  return text.empty() ? MemRefLayoutAttrInterface() : cast<MemRefLayoutAttrInterface>(attribute(text));
}

// Builders borrow their shapes, so these are never freed.
static ArrayRef<int64_t> shape(StringRef text) {
  static std::deque<SmallVector<int64_t>> shapes;
  SmallVector<StringRef> sizes;
  text.split(sizes, ',', -1, false);
  auto &result = shapes.emplace_back();
  for (StringRef size : sizes)
    result.push_back(size == "?" ? ShapedType::kDynamic : std::stoll(size.str()));
  return result;
}

static Type vector(ArrayRef<int64_t> sizes, Type element, StringRef flags) {
#if LLVM_VERSION_MAJOR < 17
  return VectorType::getChecked(complain, sizes, element, unsigned(flags.count('1')));
#else
  SmallVector<bool> scalable;
  for (char flag : flags)
    scalable.push_back(flag == '1');
  return VectorType::getChecked(complain, sizes, element, scalable);
#endif
}

static Type get(ArrayRef<StringRef> words) {
  StringRef kind = words[0];
  Type element = type(words[2]);
  if (kind == "memref")
    return MemRefType::getChecked(complain, shape(words[1]), element, layout(words[3]), attribute(words[4]));
  if (kind == "unranked")
    return UnrankedMemRefType::get(element, attribute(words[4]));
  if (kind == "tensor")
    return RankedTensorType::getChecked(complain, shape(words[1]), element, attribute(words[3]));
  return vector(shape(words[1]), element, words[3]);
}

template <typename T, typename SetOther> static Type build(T source, ArrayRef<StringRef> steps, SetOther setOther) {
  typename T::Builder builder(source);
  for (StringRef step : steps) {
    auto [part, value] = step.split('=');
    if (part == "shape")
      builder.setShape(shape(value));
    else if (part == "element")
      builder.setElementType(type(value));
    else
      setOther(builder, part, value);
  }
  return builder;
}

static Type build(Type source, ArrayRef<StringRef> steps) {
  if (auto tensor = dyn_cast<RankedTensorType>(source))
    return build(tensor, steps, [](auto &builder, StringRef, StringRef value) { builder.setEncoding(attribute(value)); });
  if (auto lanes = dyn_cast<VectorType>(source))
    return build(lanes, steps, [](auto &, StringRef, StringRef) {});
  auto built = cast<MemRefType>(build(cast<MemRefType>(source), steps, [](auto &builder, StringRef part, StringRef value) {
    part == "layout" ? builder.setLayout(layout(value)) : builder.setMemorySpace(attribute(value));
  }));
  // These releases are built without assertions, so ask the verifier.
  return MemRefType::getChecked(complain, built.getShape(), built.getElementType(), built.getLayout(), built.getMemorySpace());
}

static Type clone(ShapedType source, StringRef sizes, Type element) {
  Type result = sizes == "same" ? source.clone(element) : source.clone(shape(sizes), element);
  if (auto memref = dyn_cast<MemRefType>(result))
    return MemRefType::getChecked(complain, memref.getShape(), element, memref.getLayout(), memref.getMemorySpace());
  return result;
}

int main() {
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) { return success(); });
  for (std::string line; std::getline(std::cin, line);) {
    SmallVector<StringRef> all;
    StringRef(line).split(all, '|');
    ArrayRef<StringRef> words = all;
    Type answer = words[0] == "get" ? get(words.drop_front())
                  : words[0] == "clone" ? clone(cast<ShapedType>(type(words[1])), words[2], type(words[3]))
                                        : build(type(words[1]), words.drop_front(2));
    if (!answer)
      llvm::outs() << "invalid";
    else if (auto memref = dyn_cast<MemRefType>(answer))
      llvm::outs() << memref << " with " << memref.getLayout();
    else
      llvm::outs() << answer;
    llvm::outs() << "\n";
  }
}
