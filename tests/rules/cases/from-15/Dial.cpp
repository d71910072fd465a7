#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"

#include "DialDialect.h.inc"
#define GET_OP_CLASSES
#include "Dial.h.inc"
#define GET_OP_CLASSES
#include "Dial.cpp.inc"
