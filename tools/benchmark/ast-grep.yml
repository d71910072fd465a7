id: free-casts
language: cpp
rule:
  kind: call_expression
  has:
    field: function
    kind: field_expression
    all:
      - has: { field: argument, pattern: $VALUE }
      - has: { field: field, kind: template_method, regex: '^(isa|(dyn_)?cast(_or_null)?)<', pattern: $CAST }
fix: $CAST($VALUE)
---
id: op-create
language: cpp
rule:
  pattern: $BUILDER.create<$OP>($$$ARGUMENTS)
fix: $OP::create($BUILDER, $$$ARGUMENTS)
---
id: fold-adaptor
language: cpp
rule:
  kind: parameter_declaration
  regex: 'ArrayRef<Attribute>'
  inside: { stopBy: end, kind: function_declarator, regex: '::fold\(' }
fix: FoldAdaptor adaptor
---
id: memref-builder
language: cpp
rule:
  pattern: MemRefType::get($SHAPE, $T.getElementType(), $T.getLayout(), $T.getMemorySpace())
fix: MemRefType::Builder($T).setShape($SHAPE)
