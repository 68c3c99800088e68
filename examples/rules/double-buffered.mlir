// Warns of each fifo with a pool of one object, where filling and draining take turns.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @single(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["aie.objectfifo"] : !transform.any_op
    %objects = transform.tileproof.measure "smallest_pool" of %op : (!transform.any_op) -> !transform.param<i64>
    %one = transform.param.constant 1 : i64 -> !transform.param<i64>
    transform.match.param.cmpi eq %objects, %one : !transform.param<i64>
    transform.yield %op : !transform.any_op
  }

  transform.named_sequence @__transform_main(%design: !transform.any_op {transform.readonly}) {
    %fifos = transform.collect_matching @single in %design : (!transform.any_op) -> !transform.any_op
    transform.tileproof.report warning "this fifo is not double-buffered" at %fifos : !transform.any_op
    transform.yield
  }
}
