// A design may use four cores: one column's worth.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%design: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match ops{["aie.core"]} in %design : (!transform.any_op) -> !transform.op<"aie.core">
    %used = transform.num_associations %all : (!transform.op<"aie.core">) -> !transform.param<i64>
    %allowed = transform.param.constant 4 : i64 -> !transform.param<i64>
    transform.match.param.cmpi le %used, %allowed : !transform.param<i64>
    transform.yield
  }
}
