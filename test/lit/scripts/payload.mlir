// RUN: tileproof opt --split-input-file --verify-diagnostics --transform-interpreter %s

// expected-error@below {{duplicate normal form: #tileproof.placed}}
// expected-note@below {{previous instance: #tileproof.placed}}
transform.payload attributes {normal_forms = [#tileproof.placed, #tileproof.placed]} {
^body:
}

// -----

// expected-note@below {{#tileproof.placed is asked for here}}
transform.payload attributes {normal_forms = [#tileproof.placed]} {
  module {
    aie.device(npu2) {
      // expected-error@below {{this tile is not placed}}
      %tile = aie.logical_tile<CoreTile>(?, ?)
    }
  }
}

// -----

// What a container guarantees is taken on trust, even after a script has broken it. With one
// more form, all are checked.
module attributes {transform.with_named_sequence} {
  transform.payload attributes {normal_forms = [#tileproof.fits]} {
    module {
      aie.device(npu2) {
        %tile = aie.tile(0, 2)
        // expected-error@below {{asks for bank 9}}
        %data = aie.buffer(%tile) : memref<8xi32>
      }
    }
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %box = transform.structured.match ops{["transform.payload"]} in %root : (!transform.any_op) -> !transform.any_op
    %data = transform.structured.match ops{["aie.buffer"]} in %root : (!transform.any_op) -> !transform.any_op
    %nine = transform.param.constant 9 : i32 -> !transform.param<i32>
    transform.annotate %data "mem_bank" = %nine : !transform.any_op, !transform.param<i32>
    %trusted = transform.cast %box : !transform.any_op to !transform.normalized_op<#tileproof.fits>
    // expected-note@below {{#tileproof.fits is asked for here}}
    %checked = transform.cast %box : !transform.any_op to !transform.normalized_op<#tileproof.fits, #tileproof.placed>
    transform.yield
  }
}
