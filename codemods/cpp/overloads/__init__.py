"""C++'s own rules for types, conversions and overloads, applied to the declarations of one LLVM."""
