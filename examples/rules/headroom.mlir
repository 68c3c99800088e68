// Leaves 4 KiB of each core's 64 free, for its kernels' own data.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @crowded(%op: !transform.any_op {transform.readonly})
      -> (!transform.any_op, !transform.param<i64>) {
    transform.match.operation_name %op ["aie.core"] : !transform.any_op
    %bytes = transform.tileproof.measure "memory" of %op : (!transform.any_op) -> !transform.param<i64>
    %limit = transform.param.constant 61440 : i64 -> !transform.param<i64>
    transform.match.param.cmpi gt %bytes, %limit : !transform.param<i64>
    transform.yield %op, %bytes : !transform.any_op, !transform.param<i64>
  }

  transform.named_sequence @__transform_main(%design: !transform.any_op {transform.readonly}) {
    %cores, %bytes = transform.collect_matching @crowded in %design
        : (!transform.any_op) -> (!transform.any_op, !transform.param<i64>)
    transform.tileproof.report "this core's tile holds {} bytes, and may hold 61440" (%bytes) at %cores
        : !transform.any_op, !transform.param<i64>
    transform.yield
  }
}
