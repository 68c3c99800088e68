// A design ships with every tile pinned, and only if it is known to finish.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%design: !transform.any_op {transform.readonly}) {
    %shipped = transform.cast %design
        : !transform.any_op to !transform.normalized_op<#tileproof.placed, #tileproof.deadlock_free>
    transform.yield
  }
}
