#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/PatternMatch.h"

#include "YardDialect.h.inc"
#define GET_OP_CLASSES
#include "Yard.h.inc"

using namespace mlir;
using namespace yard;
using arith::NegFOp;

#define ZERO(b) b.create<ZeroOp>(loc)
template <typename T> T &get();
template <typename T> struct Wrap : T {};
OpBuilder make();

void receivers(OpBuilder &b, std::unique_ptr<OpBuilder> &p, ImplicitLocOpBuilder here, Location loc, Value v) {
  Value x = b.create<NegFOp>(
      loc, v), y = b.create<NegFOp>(loc, x);
  p->create<NegFOp>(loc, p->create<arith::ConstantIndexOp>(loc, 0));
  get<OpBuilder>().create<ZeroOp>(loc);
  b /*keep*/ .create<ZeroOp>(loc);
  here.create<ZeroOp>();
  (void)b
      .create<::yard::ZeroOp>(loc);
  ZERO(b);
  b.create<LinkOp>(loc, ValueRange{v});
  b.create<LinkOp>(loc, 1, 2, 3); // want: written by hand
}

template <typename T> void dependent(OpBuilder &b, Location loc) {
  b.template create<typename T::Op>(loc);
  b.create<T>(loc);
  b.create<Wrap<T>>(loc);
}

Value temporaries(Operation *op, Location loc, Value v, int builder) {
  OpBuilder(op).create<ZeroOp>(loc);
  Value x = OpBuilder::atBlockEnd(op->getBlock()).create<NegFOp>(loc, v);
  if (x)
    make().create<ZeroOp>(loc);
  else
    v = x ? make().create<NegFOp>(loc, v) : v; // want: give it a name
  switch (builder) {
  case 0:
    v = x;
    make().create<ZeroOp>(loc); // want: give it a name
  default:
    return make().create<NegFOp>(loc, v); // want: give it a name
  }
}

struct YardBuilder : OpBuilder {
  void zero(Location loc);
  void one(Location loc) { this->create<ZeroOp>(loc); }
};
void YardBuilder::zero(Location loc) { create<ZeroOp>(loc); }

struct Counting : OpBuilder {
  template <typename OpT> OpT create(Location loc) { return OpBuilder::create<OpT>(loc); }
  void zero(Location loc) { create<ZeroOp>(loc); }
};

template <typename B> void lookAlikes(Counting &builder, B &unknown, RewriterBase &rewriter, OperationState &state) {
  builder.create<ZeroOp>(state.location);
  unknown.template create<ZeroOp>(state.location); // want: not known
  rewriter.replaceOpWithNewOp<ZeroOp>(rewriter.create(state));
  llvm::outs() << "builder.create<ZeroOp>(loc);"; // want: for a generator
}
