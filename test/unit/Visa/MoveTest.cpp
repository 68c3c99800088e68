// Moves, conversions, srnd and bf mixed mode.

#include "Visa/Twins.h"

#include <gtest/gtest.h>

namespace tileproof::visa {

TEST(VisaMove, Mov) {
  expectErrors({
      {"PVC", "mov (1) `UD|UQ`(0,0)<1> P", "operand-type"},
      {"PVC", "mov (1) `W|HF`(0,0)<1> P", "operand-type"},
      {"`PVCXT|PVC`", "mov (8) TF32(0,0)<1> F(0,0)<1;1,0>", "not-on-platform"},
      {"XE2", "mov (8) TF32(0,0)<1> `F|HF`(0,0)<1;1,0>", "conversion"},
      {"XE2", "(P) mov (8) `F|D`(0,0)<1> (-)TF32(0,0)<1;1,0>", "conversion"},
      {"XE2", "`|(P) `mov (8) TF32(0,0)<1> F(0,0)<1;1,0>", "predication"},
      {"XE2", "mov`|.sat` (8) TF32(0,0)<1> F(0,0)<1;1,0>", "saturation"},
      {"XE2", "mov (8) TF32(0,0)<1> `|(-)`F(0,0)<1;1,0>", "modifier"},
      {"`PVC|DG2`", "mov (8) BF8(0,0)<1> HF(0,0)<1;1,0>", "not-on-platform"},
      {"`XE3|XE2`", "mov (8) HF(0,0)<1> HF8(0,0)<1;1,0>", "not-on-platform"},
      {"XE3", "mov (8) `HF|F`(0,0)<1> BF8(0,0)<1;1,0>", "conversion"},
      {"XE3", "mov.sat (8) HF8(0,0)<1> `HF|F`(0,0)<1;1,0>", "conversion"},
      {"XE3", "`|(P) `mov (8) HF(0,0)<1> BF8(0,0)<1;1,0>", "predication"},
      {"XE3", "mov (8) HF8(0,0)<1> `|(abs)`HF(0,0)<1;1,0>", "modifier"},
      {"PVC", "movs (1) UD(0,0)<1> `T6(0)|0x1:ud`", "operand-form"},
  });
  expectClean("TGLLP", {
                           "(P) mov (8) BF8(0,0)<1> BF8(0,0)<1;1,0>",
                           "mov (8) TF32(0,0)<1> TF32(0,0)<1;1,0>",
                           "mov (8) F(0,0)<1> BF(0,0)<1;1,0>",
                       });
}

TEST(VisaMove, Fcvt) {
  expectErrors({
      {"`PVC|DG2`", "fcvt (8) HF(0,0)<1> UB(0,0)<1;1,0>", "not-on-platform"},
      {"PVC", "fcvt (8) HF(0,0)<1> `UB(0,0)<1;1,0>|0x1:ub`", "operand-form"},
      {"PVC", "fcvt (8) HF(0,0)<1> `|(-)`UB(0,0)<1;1,0>", "modifier"},
      {"`XE3|XE2`", "fcvt.sat (M1_NM, 8) UB(0,0)<1> HF(0,0)<1;1,0>",
       "not-on-platform"},
      {"`XE3|XE2`", "fcvt (8) HF(0,0)<1> B(0,0)<1;1,0>", "not-on-platform"},
      {"XE3", "fcvt (M1_NM, 8) UB(0,0)<1> `HF|F`(0,0)<1;1,0>", "conversion"},
      {"XE3", "fcvt (8) `HF|F`(0,0)<1> UB(0,0)<1;1,0>", "conversion"},
      {"XE3", "fcvt (M1_NM, 8) B(0,0)<1> `HF|F`(0,0)<1;1,0>", "conversion"},
      {"XE3", "fcvt (8) UD(0,0)<1> `F|HF`(0,0)<1;1,0>", "conversion"},
      {"XE3", "fcvt (8) `UD|F`(0,0)<1> `F|UD`(0,0)<1;1,0>", "conversion"},
      {"XE3", "fcvt (`M1_NM|M1`, 8) B(0,0)<1> HF(0,0)<1;1,0>",
       "execution-mask"},
  });
}

TEST(VisaMove, ShuffleAndDownscale) {
  expectErrors({
      {"`CRI|XE3`", "shfl_idx4 (16) UD.0 UD(0,0)<1;1,0> UW(0,0)<2;1,0>",
       "not-on-platform"},
      {"CRI", "shfl_idx4 (`16|8`) UD.0 UD(0,0)<1;1,0> UW(0,0)<2;1,0>",
       "execution-size"},
      {"CRI", "shfl_idx4 (16) UD.0 UD(0,0)<1;1,0> `|(-)`UW(0,0)<2;1,0>",
       "modifier"},
      {"CRI", "shfl_idx4 (16) `UD|D`.0 UD(0,0)<1;1,0> UW(0,0)<2;1,0>",
       "operand-type"},
      {"CRI", "shfl_idx4 (16) UD.0 `UD|F`(0,0)<1;1,0> UW(0,0)<2;1,0>",
       "operand-type"},
      {"CRI", "shfl_idx4 (16) UD.0 UD(0,`0|1`)<1;1,0> UW(0,0)<2;1,0>",
       "region"},
      {"CRI", "shfl_idx4 (32) UD.0 UD(0,0)<`0;16,1|1;1,0`> UW(0,0)<2;1,0>",
       "region"},
      {"CRI", "shfl_idx4 (16) UD.0 UD(0,0)<`1;1,0|0;16,1`> UW(0,0)<2;1,0>",
       "region"},
      {"CRI", "shfl_idx4 (16) UD.0 UD(0,0)<1;1,0> `UW|W`(0,0)<2;1,0>",
       "operand-type"},
      {"CRI", "shfl_idx4 (16) UD.0 UD(0,0)<1;1,0> UW(0,`1|2`)<2;1,0>",
       "region"},
      {"CRI", "shfl_idx4 (16) UD.0 UD(0,0)<1;1,0> UB(0,0)<`4|2`;1,0>",
       "region"},
      {"CRI", "shfl_idx4 (16) UD.0 UD(0,0)<1;1,0> UB(0,`3|4`)<4;1,0>",
       "region"},
      {"`NVL|XE3`", "dnscl.hftoint4.mode1.rne (16) UD.0 UD.0 UD.0 %null.0",
       "not-on-platform"},
      {"CRI", "dnscl.bftoe2m1.mode0.srnd (16) UD.0 UD.0 `UD|BF`.0 UD.0",
       "operand-type"},
      {"CRI", "dnscl.bftoe2m1.mode`3|4`.srnd (16) UD.0 UD.0 UD.0 UD.0",
       "suffix"},
  });
}

TEST(VisaMove, Srnd) {
  expectErrors({
      {"`PVCXT|PVC`", "srnd (M1_NM, 8) HF(0,0)<1> F(0,0)<1;1,0> UW(0,0)<1;1,0>",
       "not-on-platform"},
      {"XE2", "srnd (`M1_NM|M1`, 8) HF(0,0)<1> F(0,0)<1;1,0> F(0,0)<1;1,0>",
       "execution-mask"},
      {"XE2",
       "srnd (M1_NM, 8) `HF(0,0)<1>|r[A0(0)]<1>:hf` F(0,0)<1;1,0> 0x1:uw",
       "operand-form"},
      {"XE2",
       "srnd (M1_NM, 8) HF(0,0)<1> `1.0:f|r[A0(0)]<1;1,0>:f` UB(0,0)<1;1,0>",
       "operand-form"},
      {"XE2", "srnd (M1_NM, 8) HF(0,0)<1> F(0,0)<1;1,0> `|(-)`HF(0,0)<1;1,0>",
       "modifier"},
      {"XE2", "srnd (M1_NM, 8) HF(0,0)<1> F(0,0)<1;1,0> `UW|UD`(0,0)<1;1,0>",
       "operand-type"},
      {"XE2", "srnd (M1_NM, 8) UB(0,0)<1> `HF|F`(0,0)<1;1,0> UB(0,0)<1;1,0>",
       "conversion"},
      {"`CRI|XE3`", "srnd (M1_NM, 8) B(0,0)<1> HF(0,0)<1;1,0> UB(0,0)<1;1,0>",
       "not-on-platform"},
      {"`CRI|XE3`", "srnd (M1_NM, 8) UB(0,0)<1> BF(0,0)<1;1,0> UB(0,0)<1;1,0>",
       "not-on-platform"},
      {"CRI", "srnd (M1_NM, 8) `B|HF`(0,0)<1> BF(0,0)<1;1,0> UB(0,0)<1;1,0>",
       "conversion"},
  });
}

TEST(VisaMove, BfMixedMode) {
  expectErrors({
      {"`ARL|MTL`", "add (8) F(0,0)<1> BF(0,0)<1;1,0> F(0,0)<1;1,0>",
       "not-on-platform"},
      {"`XeHP_SDV|TGLLP`", "cmp.lt (8) P BF(0,0)<1;1,0> F(0,0)<1;1,0>",
       "not-on-platform"},
      {"PVC", "`mul|avg` (8) BF(0,0)<1> BF(0,0)<1;1,0> F(0,0)<1;1,0>",
       "operand-type"},
      {"`CRI|XE3`", "max (8) BF(0,0)<1> BF(0,0)<1;1,0> F(0,0)<1;1,0>",
       "not-on-platform"},
      {"`CRI|XE3`", "div (8) BF(0,0)<1> BF(0,0)<1;1,0> BF(0,0)<1;1,0>",
       "not-on-platform"},
      {"PVC",
       "mad (8) `BF|HF`(0,0)<1> BF(0,0)<1;1,0> F(0,0)<1;1,0> F(0,0)<1;1,0>",
       "mixed-types"},
      {"PVC", "(P) sel (8) BF(0,0)<1> BF(0,0)<1;1,0> `F|D`(0,0)<1;1,0>",
       "mixed-types"},
      {"PVC", "cmp.eq (8) UW(0,0)<1> BF(0,0)<1;1,0> `BF|HF`(0,0)<1;1,0>",
       "mixed-types"},
      {"CRI", "tanh (8) `BF|F`(0,0)<1> BF(0,0)<1;1,0>", "mixed-types"},
      {"CRI", "pow (8) BF(0,0)<1> BF(0,0)<1;1,0> `BF|F`(0,0)<1;1,0>",
       "mixed-types"},
  });
}

} // namespace tileproof::visa
