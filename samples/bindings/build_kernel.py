"""Builds a function of vector and control-flow ops, verifies it, and prints the type of each result."""

from jaxlib.mlir.dialects import arith, func, scf
from jaxlib.mlir.dialects import vector as vector_dialect
from jaxlib.mlir.dialects.vector import SplatOp
from toolkit import PassManager, ir, session

with session():
    f32, row = ir.F32Type.get(), ir.VectorType.get([4], ir.F32Type.get())
    module = ir.Module.create()
    with ir.InsertionPoint(module.body):
        kernel = func.FuncOp("kernel", ([f32, ir.IntegerType.get_signless(1)], [f32]))
    with ir.InsertionPoint(kernel.add_entry_block()):
        scalar, flag = kernel.arguments
        lane = arith.constant(ir.IndexType.get(), 2)
        ones = vector_dialect.splat(row, input=scalar)
        filled = SplatOp(row, scalar)
        mixed = vector_dialect.insertelement(source=filled.input, dest=filled.aggregate, position=lane)
        branch = scf.IfOp(flag, [f32], hasElse=True)
        with ir.InsertionPoint(branch.then_block):
            scf.yield_([vector_dialect.extractelement(mixed, position=lane)])
        with ir.InsertionPoint(branch.else_block):
            first = vector_dialect.ExtractOp(vector=ones, dynamic_position=[], static_position=[0])
            print("extracts from", first.vector.type)
            scf.yield_([first.result])
        func.return_(branch.results)

    print("else blocks:", len(branch.regions[1].blocks))
    manager = PassManager.parse("builtin.module(strip-debuginfo)")
    manager.run(module.operation)
    print("valid:", module.operation.verify())
    for op in module.body.operations[0].regions[0].blocks[0]:
        print([str(operand.type) for operand in op.operands], "->", [str(result.type) for result in op.results])
