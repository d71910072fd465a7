OLD = "OpFoldResult A::fold(ArrayRef<Attribute> in) {\n  return f(in);\n}\n"
NEW = "OpFoldResult A::fold(FoldAdaptor adaptor) {\n  return f(adaptor.getOperands());\n}\n"
GROWS = "OpFoldResult A::fold(ArrayRef<Attribute> in) {\n  in = {};\n}\n"
ERROR = "#define F OpFoldResult A::fold(ArrayRef<Attribute> in)\n"
WARNING = "auto f() { return unknown.fold(x); }\n"
FOLD = ("--rule", "fold-adaptor")
