// What migrate needs to know of ODS's own classes, so that it works with no MLIR installed.
// MLIR's other classes and records are reduced to these in `upstream/data/records.tsv`.

class Dialect { string name = ?; string cppNamespace = name; }

class Arguments<dag all> { dag arguments = all; }
class Results<dag all> { dag results = all; }
class Op<Dialect owner, string mnemonic, list<Trait> given = []> {
  Dialect opDialect = owner;
  string cppNamespace = owner.cppNamespace;
  list<Trait> traits = given;
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  bit hasFolder = 0;
  bit skipDefaultBuilders = 0;
}
class OpBuilder<dag taken, code body = ""> { dag dagParams = taken; }
class CArg<string cpp, string value = ""> { string type = cpp; }
class OpVariable<Constraint wrapped, string description = ""> { Constraint constraint = wrapped; }
class Arg<Constraint wrapped, string description = ""> : OpVariable<wrapped>;
class Res<Constraint wrapped, string description = ""> : OpVariable<wrapped>;

class TypeConstraint<Pred test, string description = "", string cpp = "::mlir::Type"> {
  string cppClassName = cpp;
}
class Type<Pred test, string description = "", string cpp = "::mlir::Type"> : TypeConstraint<test, "", cpp>;
class DialectType<Dialect owner, Pred test, string description = "", string cpp = "::mlir::Type">
    : Type<test, "", cpp> {
  Dialect dialect = owner;
}
class Optional<Type each> : TypeConstraint<?, "", each.cppClassName>;
class Variadic<Type each> : TypeConstraint<?, "", each.cppClassName>;
class VariadicOfVariadic<Type each, string name> : Variadic<each>;

class Attr<Pred test, string description = ""> { string storageType = ?; string returnType = ?; }
class DialectAttr<Dialect owner, Pred test, string description = ""> : Attr<test>;
class DerivedAttr<code returned, code body> : Attr<?> { let returnType = returned; }
class LikeAttr<Attr base> : Attr<?> {
  let storageType = base.storageType;
  let returnType = base.returnType;
}
class Confined<Attr base, list<AttrConstraint> constraints> : LikeAttr<base>;
class ConfinedAttr<Attr base, list<AttrConstraint> constraints> : LikeAttr<base>;
class DefaultValuedAttr<Attr base, string value> : LikeAttr<base>;
class DefaultValuedOptionalAttr<Attr base, string value> : LikeAttr<base>;
class DefaultValuedStrAttr<Attr base, string str> : LikeAttr<base>;
class OptionalAttr<Attr base> : LikeAttr<base> { let returnType = "::std::optional<" # base.returnType # ">"; }
class TypeAttrOf<Type type> : Attr<?> {
  let returnType = type.cppType;
  let storageType = "::mlir::TypeAttr";
}
class Property;
class Region;
class VariadicRegion : Region;
class Successor;
class VariadicSuccessor : Successor;

class AttrOrTypeDef<Dialect owner, list<Trait> given, string base> {
  Dialect dialect = owner;
  list<Trait> traits = given;
  string cppBaseClassName = base;
  dag parameters = (ins);
  string mnemonic = ?;
}
class TypeDef<Dialect owner, string name, list<Trait> given = [], string base = "::mlir::Type">
    : Type<?, "", name # "Type">, AttrOrTypeDef<owner, given, base>;
class AttrDef<Dialect owner, string name, list<Trait> given = [], string base = "::mlir::Attribute">
    : Attr<?>, AttrOrTypeDef<owner, given, base> {
  string cppClassName = name # "Attr";
  let storageType = owner.cppNamespace # "::" # cppClassName;
  let returnType = storageType;
}
class AttrOrTypeParameter<string cpp, string description> { string cppType = cpp; }
class AttrParameter<string cpp, string description> : AttrOrTypeParameter<cpp, "">;
class TypeParameter<string cpp, string description> : AttrOrTypeParameter<cpp, "">;
class OptionalParameter<string cpp, string description = ""> : AttrOrTypeParameter<cpp, "">;
class ArrayRefParameter<string cpp, string description = ""> : AttrOrTypeParameter<"::llvm::ArrayRef<" # cpp # ">", "">;

class EnumAttrInfo<string name> : Attr<?> {
  string className = name;
  string cppNamespace = "";
  string specializedAttrClassName = name # "Attr";
  let returnType = cppNamespace # "::" # name;
  let storageType = cppNamespace # "::" # specializedAttrClassName;
}
class EnumAttr<Dialect owner, EnumAttrInfo info, string name = "", list<Trait> given = []>
    : AttrDef<owner, info.className, given> {
  let returnType = info.returnType;
  let mnemonic = name;
}

class TraitList<list<Trait> given> { list<Trait> traits = given; }
class NativeOpTrait<string cpp> { string trait = cpp; string cppNamespace = "::mlir::OpTrait"; }
class InterfaceMethod<string description, string returned, string method, dag taken = (ins),
                      code body = "", code fallback = ""> {
  string name = method;
  string returnType = returned;
  code defaultBody = fallback;
}
class StaticInterfaceMethod<string description, string returned, string method, dag taken = (ins),
                            code body = "", code fallback = "">
    : InterfaceMethod<"", returned, method, taken, body, fallback>;
class Interface<string name, list<Interface> bases = []> {
  string cppInterfaceName = name;
  string cppNamespace = "";
  list<InterfaceMethod> methods = [];
  list<Interface> baseInterfaces = bases;
}
class AttrInterface<string name, list<Interface> bases = []> : Interface<name, bases>, Attr<?> {
  let storageType = name;
  let returnType = name;
}
class OpInterface<string name, list<Interface> bases = []> : Interface<name, bases>;
class TypeInterface<string name, list<Interface> bases = []> : Interface<name, bases>, Type<?, "", name>;
class DeclareInterfaceMethods<Interface declared, list<string> names = []> {
  string cppInterfaceName = declared.cppInterfaceName;
  string cppNamespace = declared.cppNamespace;
  list<string> alwaysOverriddenMethods = names;
}
class DeclareAttrInterfaceMethods<Interface declared, list<string> names = []> : DeclareInterfaceMethods<declared, names>;
class DeclareOpInterfaceMethods<Interface declared, list<string> names = []> : DeclareInterfaceMethods<declared, names>;
class DeclareTypeInterfaceMethods<Interface declared, list<string> names = []> : DeclareInterfaceMethods<declared, names>;

class PassBase<string passArg, string base> { string baseClass = base; }
class Pass<string passArg, string anchor = ""> : PassBase<passArg, "::mlir::OperationPass<" # anchor # ">">;
class InterfacePass<string passArg, string anchor> : PassBase<passArg, "::mlir::InterfacePass<" # anchor # ">">;
class Option<string cpp, string arg, string type, string default, string description> {
  string cppName = cpp;
}
class ListOption<string cpp, string arg, string type, string description> : Option<cpp, arg, type, "", "">;
