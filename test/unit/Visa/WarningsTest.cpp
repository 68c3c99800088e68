// Faults that Intel's verifier accepts without a word.

#include "Visa/Twins.h"

#include <gtest/gtest.h>

namespace tileproof::visa {

TEST(VisaWarnings, Bounds) {
  expectWarnings({
      {"PVC", "mov (16) D(`15|16`,0)<1> 0x0:d", "region-overrun",
       "bytes 1024 to 1087 of 'D'"},
      {"PVC", "mov (16) D(0,0)<1> D(15,`0|1`)<1;1,0>", "region-overrun"},
      {"PVC", "mov (16) D(0,0)<1> D(14,0)<`16|32`;8,1>", "region-overrun"},
      {"PVC",
       "madw (16) D(`14|15`,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "region-overrun"},
      {"PVC",
       ".decl X v_type=G type=d num_elts=4 alias=<D, 0>\nmov (`4|8`) X(0,0)<1> "
       "0x0:d",
       "region-overrun"},
      {"PVC", "oword_ld (1) T6 0x0:ud D.`960|1024`", "offset-overrun"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d32.16x`16|17` flat[UD+(0,0)]",
       "payload-overrun"},
      {"PVC", "lsc_store.ugm (16) flat[UQ]:a64 D.`896|960`:d32x2",
       "payload-overrun"},
      {"PVC", "lsc_load.ugm (1) B.`0|64`:d32x64t flat[UQ]:a64",
       "payload-overrun"},
      {"PVC", "lsc_load.ugm (16) D:d32 flat[UQ.`1920|1984`]:a64",
       "payload-overrun"},
      {"PVC", "dpas.bf.bf.8.8 (16) F.`512|576` F.0 D.0 D(0,0)",
       "payload-overrun"},
      {"PVC", ".decl X v_type=G type=d num_elts=`4|5` alias=<D, 1008>",
       "alias-overrun"},
      {"PVC", ".decl X v_type=G type=d num_elts=1 alias=<B, `4|2`>",
       "alias-misaligned"},
      {"PVC",
       ".decl X v_type=G type=q num_elts=4096\nmov (1) X(`255|256`,0)<1> 0x0:q",
       "offset-wraps", "256 as 0"},
      {"PVC", "mov (1) W(0,0)<1> D(0,`255|257`)<0;1,0>", "offset-wraps"},
  });
}

TEST(VisaWarnings, Values) {
  expectWarnings({
      {"PVC", "mov (1) W(0,0)<1> `255|256`:ub", "immediate-overflow"},
      {"PVC", "mov (1) W(0,0)<1> `0xffff8000|0xffff7fff`:w",
       "immediate-overflow"},
      {"PVC", "mov (1) D(0,0)<1> 0x`|1`ffffffff:d", "immediate-overflow"},
      {"PVC", "mov (1) D(0,0)<1> `-2147483648|-2147483649`:d",
       "immediate-overflow"},
      {"PVC", "nbarrier.wait `31|40`:ub", "barrier-number"},
      {"PVC",
       ".decl X v_type=G type=d num_elts=8 alias=<`%arg|%r0`, 0>\nmov (1) "
       "X(0,0)<1> 0x0:d",
       "hidden-read-only", "%r0 through 'X'"},
      {"PVC", "oword_ld (1) T6 0x0:ud `%retval|%r0`.0", "hidden-read-only"},
  });
}

TEST(VisaWarnings, Hardware) {
  expectWarnings({
      {"`ARL|MTL`", "dpas.s8.s8.8.8 (8) D.0 D.0 D.0 D(0,0)",
       "opcode-not-native"},
      {"`XeHP_SDV|TGLLP`",
       "add3 (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "opcode-not-native"},
      {"`DG2|TGLLP`",
       "bfn.x96 (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "opcode-not-native"},
      {"`PVC|DG2`", "lsc_load_block2d.ugm (1) D:d16.4x4 flat[UD+(0,0)]",
       "opcode-not-native"},
      {"`MTL|TGLLP`", "add (8) DF(0,0)<1> DF(0,0)<1;1,0> DF(0,0)<1;1,0>",
       "type-not-native"},
      {"TGLLP", "mov (8) DF(0,0)<1> `DF|F`(0,0)<1;1,0>", "type-not-native"},
      {"`PVC|XE2`", "mov (4) F(0,0)<1> 0x0:vf", "type-not-native"},
      {"PVC", "dpas.`u8|hf`.s8.8.8 (16) D.0 D.0 D.0 D(0,0)",
       "dpas-mixed-precision"},
      {"PVC", "dpas.s8.s8.`8|4`.8 (16) D.0 D.0 D.0 D(0,0)", "dpas-depth"},
      {"PVC", "lsc_store_block2d.ugm (1) flat[UD+(0,0)] D:d16.8x`8|32`",
       "block-store-height"},
      {"CRI", "lfsr.b32 (16) UD(0,0)<1> UD(0,0)<1;1,0> UD(0,0)<`1|2`;1,0>",
       "lfsr-region"},
      {"SKL", "svm_atomic.inc (`16|32`) UQ.0 UD.0 %null.0 %null.0",
       "message-too-wide"},
      {"SKL", "sample.R (`16|32`) S0 T6 F.0 F.0 F.0 F.0", "message-too-wide"},
  });
}

TEST(VisaWarnings, Control) {
  expectWarnings({
      {"PVC", "(`P|P16`) mov (32) D(0,0)<1> 0x0:d", "predicate-too-narrow"},
      {"PVC", "(P16`.all|`) mov (32) D(0,0)<1> 0x0:d", "predicate-too-narrow"},
      {"PVC", "cmp.eq (32) `P|P16` D(0,0)<1;1,0> 0x0:d",
       "predicate-too-narrow"},
      {"PVC", "mov (`M5|M2`, 16) D(0,0)<1> 0x0:d", "mask-misaligned"},
      {"PVC", "cmp`.lt|` (8) P D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "cmp-without-relation"},
      {"PVC", "cmp.lt (8) P F(0,0)<1;1,0> `HF|D`(0,0)<1;1,0>",
       "cmp-mixed-types"},
      {"PVC", "a:\nswitchjmp (1) UB(0,0)<0;1,0> (a, `a|b`)", "undefined-case"},
  });
}

} // namespace tileproof::visa
