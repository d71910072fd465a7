// What the resolver needs to know of the generic parts of the standard library, LLVM and MLIR.
// `element` is what `[]` and a range-for give, `pointee` is what `*` and `->` reach, and `bindingN` is part N
// of a structured binding. For a class that is also in the index, only what the resolver cannot work out
// from there is given.
// A function with parameters takes its template arguments from them, in order.

namespace std {
template <class T> struct _Sequence {
  using element = T;
  using iterator = T *;
  T &at(), &front(), &back(), pop_back_val(), *begin(), *end(), *rbegin(), *data();
};
template <class T> struct _Holder { using pointee = T; T *get(); };
template <class T> struct array : _Sequence<T> {};
template <class T> struct deque : _Sequence<T> {};
template <class T> struct list : _Sequence<T> {};
template <class T> struct set : _Sequence<T> {};
template <class T> struct vector : _Sequence<T> {};
template <class T> struct shared_ptr : _Holder<T> {};
template <class T> struct unique_ptr : _Holder<T> {};
template <class T> struct optional { using pointee = T; T &value(), &getValue(), value_or(), getValueOr(); };
template <class A, class B> struct pair { using binding0 = A; using binding1 = B; A first; B second; };
template <class A, class B, class C> struct tuple { using binding0 = A; using binding1 = B; using binding2 = C; };
template <class K, class V> struct map { using element = pair<K, V>; using mapped = V; V &at(), lookup(); pair<K, V> *find(); };
template <class K, class V> struct unordered_map : map<K, V> {};
template <class T> T move(T);
template <class T> unique_ptr<T> make_unique();
template <class T> shared_ptr<T> make_shared();
} // namespace std

namespace llvm {
template <class T> struct ArrayRef : std::_Sequence<T> {
  ArrayRef<T> drop_front(), drop_back(), take_front(), take_back(), slice();
};
template <class T> struct MutableArrayRef : ArrayRef<T> {};
template <class T> struct SmallVectorImpl : std::_Sequence<T> {};
template <class T> struct SmallVector : SmallVectorImpl<T> {};
template <class T> struct SetVector : std::_Sequence<T> {};
template <class T> struct SmallSetVector : std::_Sequence<T> {};
template <class T> struct DenseSet : std::_Sequence<T> {};
template <class T> struct SmallPtrSet : std::_Sequence<T> {};
template <class K, class V> struct DenseMap : std::map<K, V> {};
template <class K, class V> struct SmallDenseMap : std::map<K, V> {};
template <class K, class V> struct MapVector : std::map<K, V> {};
template <class V> struct StringMap : std::map<StringRef, V> {};
template <class T> struct Optional : std::optional<T> {};
template <class T> struct FailureOr : std::optional<T> {};
struct APInt { APInt getNullValue(), getAllOnesValue(), getZero(), getAllOnes(), abs(), sext(), trunc(), zext(); };
struct APSInt : APInt {};
struct MaybeAlign : std::optional<Align> {};
struct StringRef {
  StringRef drop_front(), drop_back(), take_front(), take_back(), substr(), slice(), trim(), ltrim(), rtrim();
  std::pair<StringRef, StringRef> split(), rsplit();
};
struct StringLiteral : StringRef {};
struct StringSwitch {};
struct PointerUnion { template <class T> T get(), dyn_cast(); template <class T> bool is(); };

template <class T> struct _Indexed { using binding1 = T; size_t index(); T &value(); };
template <class R> std::_Sequence<_Indexed<typename R::element>> enumerate(R);
template <class A, class B, class C>
std::_Sequence<std::tuple<typename A::element, typename B::element, typename C::element>> zip(A, B, C), zip_equal(A, B, C);
template <class R> R reverse(R), make_early_inc_range(R), drop_begin(R);
template <class R> SmallVector<typename R::element> to_vector(R);
} // namespace llvm

namespace mlir {
template <class T> struct TypedValue : Value { T getType(); };
template <class OpTy> struct OwningOpRef { using pointee = OpTy; };
template <class T> struct _RangeOf : std::_Sequence<T> { _RangeOf<T> drop_front(), drop_back(), take_front(), take_back(), slice(); };
struct TypeRange : _RangeOf<Type> {};
struct ValueRange : _RangeOf<Value> { TypeRange getType(), getTypes(); };
struct OperandRange : ValueRange {};
struct ResultRange : ValueRange { using element = OpResult; };
template <class R> struct ValueTypeRange : TypeRange {};
struct ArrayAttr : Attribute, _RangeOf<Attribute> { template <class T> _RangeOf<T> getAsRange(); };
struct Value { _RangeOf<Operation *> getUsers(); _RangeOf<OpOperand> getUses(); Operation **user_begin(); };
struct Operation {
  OperandRange getOperands();
  ResultRange getResults(), getOpResults();
  TypeRange getOperandTypes(), getResultTypes();
  _RangeOf<Operation *> getUsers();
  _RangeOf<OpOperand> getUses();
};
struct Block {
  using element = Operation;
  _RangeOf<Operation> getOperations(), without_terminator();
  _RangeOf<BlockArgument> getArguments();
  template <class T> _RangeOf<T> getOps();
};
struct Region {
  using element = Block;
  _RangeOf<Block> getBlocks();
  _RangeOf<Operation> getOps();
  _RangeOf<BlockArgument> getArguments();
  template <class T> _RangeOf<T> getOps();
};
template <class InterfaceT> struct InterfacePass : Pass {};
// Most ops have these, through traits.
struct OpState { Block *getBody(); template <class T> _RangeOf<T> getOps(); template <class T> T lookupSymbol(); };
// The index lists functions by name alone, and these two differ only in their namespace.
namespace affine { AffineForOp getForInductionVarOwner(Value); }
namespace scf { ForOp getForInductionVarOwner(Value); }
namespace LLVM { struct LLVMLabelType : Type {}; struct LLVMMetadataType : Type {}; struct LLVMVoidType : Type {}; }
} // namespace mlir
