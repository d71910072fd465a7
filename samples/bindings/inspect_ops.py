"""Lists the attributes of each op, and what produces its operands."""

from toolkit import ir, session

PROGRAM = """
func.func @scale(%x: i32) -> i32 attributes {notes = {author = "me"}} {
  %two = arith.constant 2 : i32
  %y = arith.muli %x, %two {tag = "hot"} : i32
  return %y : i32
}
"""


def attributes_of(op):
    return {each.name: str(each.attr) for each in op.attributes}


def producer(value: ir.Value):
    return value.owner.name if isinstance(value.owner, ir.Operation) else "an argument"


with session():
    module = ir.Module.parse(PROGRAM)
    function = module.body.operations[0]
    print([(note.name, str(note.attr)) for note in ir.DictAttr(function.attributes["notes"])])
    for op in function.regions[0].blocks[0]:
        print(op.operation.name, attributes_of(op), [producer(operand) for operand in op.operands])
