"""The changes to the reshape ops after they left the Linalg dialect."""

from codemods import Change

PREFIXED_SOURCE = Change("reshape-source-getter", 15, has="mlir::tensor::ExpandShapeOp::getSrc")
STRIDED_RESULTS = Change("reshape-strided-results", 16, has="mlir::StridedLayoutAttr")
OUTPUT_SHAPE = Change(
    "expand-output-shape",
    19,
    has="mlir::tensor::ExpandShapeOp::getOutputShape",
    advice="`expand_shape` changed in 19: "
    "list the result's sizes in `output_shape [...]`, with a value for each dynamic one",
)
