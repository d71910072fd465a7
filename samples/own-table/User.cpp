#include "acme/Wires.h"

bool isBit(acme::WireOp wire) { return acme::widthOf(wire) == 1; }
