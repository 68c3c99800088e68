// Arithmetic, logic, comparisons and addresses.

#include "Visa/Twins.h"

#include <gtest/gtest.h>

namespace tileproof::visa {

TEST(VisaArithmetic, Saturation) {
  expectErrors({
      {"SKL", "`rndd|frc`.sat (8) F(0,0)<1> F(0,0)<1;1,0>", "saturation"},
      {"SKL", "lzd`|.sat` (8) UD(0,0)<1> UD(0,0)<1;1,0>", "saturation"},
      {"SKL", "`avg|mod`.sat (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "saturation"},
      {"SKL", "`mul|mulh`.sat (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "saturation"},
      {"SKL",
       "madw`|.sat` (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "saturation"},
      {"SKL", "invm`|.sat` (8) F(0,0)<1> P F(0,0)<1;1,0> F(0,0)<1;1,0>",
       "saturation"},
      {"SKL", "rsqtm`|.sat` (8) F(0,0)<1> P F(0,0)<1;1,0>", "saturation"},
      {"SKL", "div.sat (8) `F|D`(0,0)<1> `F|D`(0,0)<1;1,0> `F|D`(0,0)<1;1,0>",
       "saturation"},
      {"SKL",
       "mad.sat (8) `HF|W`(0,0)<1> `F|D`(0,0)<1;1,0> `F|D`(0,0)<1;1,0> "
       "`F|D`(0,0)<1;1,0>",
       "saturation"},
      {"SKL", "`asr|and`.sat (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "saturation"},
      {"DG2", "`shl|rol`.sat (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "saturation"},
      {"DG2",
       "bfn.xe8`|.sat` (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "saturation"},
      {"SKL",
       "addc`|.sat` (8) UD(0,0)<1> UD(0,0)<1> UD(0,0)<1;1,0> UD(0,0)<1;1,0>",
       "suffix"},
  });
}

TEST(VisaArithmetic, Platforms) {
  expectErrors({
      {"`TGLLP|XeHP_SDV`", "div (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "not-on-platform"},
      {"`TGLLP|XeHP_SDV`", "mod (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "not-on-platform"},
      {"`ICL|DG1`", "sad2 (8) W(0,0)<1> UB(0,0)<1;1,0> B(0,0)<1;1,0>",
       "not-on-platform", "BDW, CHV, SKL, BXT and ICLLP have it"},
      {"`BXT|ADL`",
       "sad2add (8) W(0,0)<1> UB(0,0)<1;1,0> B(0,0)<1;1,0> UW(0,0)<1;1,0>",
       "not-on-platform"},
      {"`XE3|CRI`", "plane (8) F(0,0)<1> F(0,0)<0;1,0> F(0,0)<1;1,0>",
       "not-on-platform"},
      {"`TGLLP|ICLLP`",
       "dp4a (8) D(0,0)<1> D(0,0)<1;1,0> UD(0,0)<1;1,0> D(0,0)<1;1,0>",
       "not-on-platform"},
      {"`CRI|XE3`", "sigm (8) HF(0,0)<1> HF(0,0)<1;1,0>", "not-on-platform"},
      {"`CRI|XE3`", "tanh (8) F(0,0)<1> F(0,0)<1;1,0>", "not-on-platform"},
      {"`PVCXT|XE2`", "add (4) F(0,0)<1> F(0,0)<1;1,0> 0x30201000:vf",
       "not-on-platform"},
      {"`PVC|DG2`", "invm (8) F(0,0)<1> P F(0,0)<1;1,0> F(0,0)<1;1,0>",
       "not-on-platform"},
      {"`CHV|ICLLP`", "rsqtm (8) F(0,0)<1> P F(0,0)<1;1,0>", "not-on-platform"},
      {"`XeHP_SDV|TGLLP`", "divm (8) F(0,0)<1> F(0,0)<1;1,0> F(0,0)<1;1,0>",
       "not-on-platform"},
      {"`PVC|MTL`", "sqrtm (8) DF(0,0)<1> DF(0,0)<1;1,0>", "not-on-platform"},
      {"`PVC|ARL`", "inv (8) DF(0,0)<1> DF(0,0)<1;1,0>", "not-on-platform"},
      {"`PVC|ARL`", "div (8) DF(0,0)<1> DF(0,0)<1;1,0> DF(0,0)<1;1,0>",
       "not-on-platform"},
      {"`PVC|MTL`", "sqrt (8) DF(0,0)<1> DF(0,0)<1;1,0>", "not-on-platform"},
      {"`ICLLP|SKL`", "ror (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "not-on-platform"},
      {"`PVC|DG2`", "rol (8) D(0,0)<1> Q(0,0)<1;1,0> D(0,0)<1;1,0>",
       "not-on-platform"},
      {"`XeHP_SDV|DG2`", "shl (8) Q(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "not-on-platform"},
      {"`PVC|MTL`", "shl (8) UQ(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "not-on-platform"},
      {"ARL", "shr (8) `Q|UQ`(0,0)<1> UQ(0,0)<1;1,0> D(0,0)<1;1,0>",
       "not-on-platform"},
  });
}

TEST(VisaArithmetic, DestinationTypes) {
  expectErrors({
      {"SKL", "`inv|rsqrt` (8) DF(0,0)<1> DF(0,0)<1;1,0>", "operand-type"},
      {"SKL",
       "`mad|lrp` (8) DF(0,0)<1> DF(0,0)<1;1,0> DF(0,0)<1;1,0> DF(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "cos (8) `HF|D`(0,0)<1> F(0,0)<1;1,0>", "operand-type",
       "hf or f"},
      {"SKL", "pow (8) `F|W`(0,0)<1> F(0,0)<1;1,0> F(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "rndz (8) `F|HF`(0,0)<1> HF(0,0)<1;1,0>", "operand-type"},
      {"SKL", "dph (8) `F|HF`(0,0)<1> F(0,0)<1;1,0> F(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "line (8) `F|HF`(0,0)<1> F(0,0)<0;1,0> F(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "line (8) D(0,0)<1> `D(0,0)<0;1,0>|0x1:d` D(0,0)<1;1,0>",
       "operand-form"},
      {"SKL", "avg (8) `B|Q`(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "mod (8) `UD|UQ`(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "lzd (8) `UD|UW`(0,0)<1> UD(0,0)<1;1,0>", "operand-type"},
      {"SKL",
       "subb (8) `UD|D`(0,0)<1> UD(0,0)<1> UD(0,0)<1;1,0> UD(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "mulh (8) `UD|W`(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-type"},
      {"SKL",
       "madw (8) `D|Q`(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-type"},
      {"DG2",
       "dp4a (8) `UD|W`(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "sad2 (8) `UW|UD`(0,0)<1> B(0,0)<1;1,0> B(0,0)<1;1,0>",
       "operand-type"},
      {"DG2",
       "add3.o (8) `UW|UB`(0,0)<1> D(0,0)<1;1,0> W(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "add (8) `UQ|TF32`(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-type"},
  });
}

TEST(VisaArithmetic, SourceTypes) {
  expectErrors({
      {"SKL", "add (8) F(0,0)<1> `HF|D`(0,0)<1;1,0> F(0,0)<1;1,0>",
       "mixed-types"},
      {"SKL", "add (8) HF(0,0)<1> F(0,0)<1;1,0> `0x3c00:hf|0x0:vf`",
       "mixed-types"},
      {"SKL", "add (8) DF(0,0)<1> DF(0,0)<1;1,0> `2.0:df|2.0:f`",
       "mixed-types"},
      {"SKL", "add (8) D(0,0)<1> `0x76543210:v|F(0,0)<1;1,0>` 0x1:uv",
       "mixed-types", "an integer"},
      {"SKL", "add (8) D(0,0)<1> `UB|BF8`(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "lzd (8) UD(0,0)<1> `|(-)`UD(0,0)<1;1,0>", "modifier"},
      {"SKL", "mul (8) Q(0,0)<1> `D|Q`(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "div (8) D(0,0)<1> D(0,0)<1;1,0> `UD|UQ`(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "divm (4) F(0,0)<1> `0x0:vf|HF(0,0)<1;1,0>` F(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "sqrtm (8) F(0,0)<1> `F|HF`(0,0)<1;1,0>", "operand-type"},
      {"SKL", "invm (4) F(0,0)<1> P F(0,0)<1;1,0> `F(0,0)<1;1,0>|0x0:vf`",
       "operand-type"},
      {"SKL", "addc (8) UD(0,0)<1> UD(0,0)<1> UD(0,0)<1;1,0> 0x1:`uv|d`",
       "operand-type"},
      {"DG2",
       "dp4a (8) D(0,0)<1> D(0,0)<1;1,0> `UD|UB`(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-type"},
      {"DG2",
       "add3 (8) D(0,0)<1> D(0,0)<1;1,0> UW(0,0)<1;1,0> `W|B`(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "sad2 (8) W(0,0)<1> B(0,0)<1;1,0> `UB|UW`(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "sad2add (8) W(0,0)<1> B(0,0)<1;1,0> 0x77:v `W|D`(0,0)<1;1,0>",
       "operand-type"},
      {"SKL", "sad2 (8) W(0,0)<1> B(0,0)<1;1,0> `255|256`:q", "out-of-range"},
      {"SKL", "sad2 (8) W(0,0)<1> B(0,0)<1;1,0> `0xffffff80|0xffffff7f`:d",
       "out-of-range", "is -129"},
      {"SKL",
       "sad2add (8) W(0,0)<1> B(0,0)<1;1,0> B(0,0)<1;1,0> `65535|65536`:ud",
       "out-of-range"},
      {"SKL",
       "sad2add (8) W(0,0)<1> B(0,0)<1;1,0> B(0,0)<1;1,0> `-32768|-32769`:d",
       "out-of-range"},
  });
}

TEST(VisaArithmetic, Logic) {
  expectErrors({
      {"PVC", "and (8) D(0,0)<1> `0x1:uv|1.0:f` D(0,0)<1;1,0>", "operand-type"},
      {"PVC", "bfe (8) `UD|F`(0,0)<1> 0x1:ud 0x2:ud UD(0,0)<1;1,0>",
       "operand-type"},
      {"PVC", "xor (8) P P `P16|D(0,0)<1;1,0>`", "mixed-types"},
      {"PVC", "not (8) `P|D(0,0)<1>` P", "mixed-types"},
      {"PVC", "`or|shl` (8) P P P", "variable-kind"},
      {"PVC", "rol (8) W(0,0)<1> `W|B`(0,0)<1;1,0> W(0,0)<1;1,0>",
       "operand-type"},
      {"PVC", "fbl (8) UD(0,0)<1> `UD|UQ`(0,0)<1;1,0>", "operand-type"},
      {"PVC", "fbh (8) `UD|UQ`(0,0)<1> D(0,0)<1;1,0>", "operand-type"},
      {"PVC", "`bfrev|cbit` (8) UD(0,0)<1> Q(0,0)<1;1,0>", "operand-type"},
      {"PVC",
       "bfn.`x96|96` (8) D(0,0)<1> D(0,0)<1;1,0> D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "suffix"},
      {"`CRI|XE3`", "lfsr.b32 (16) UD(0,0)<1> UD(0,0)<1;1,0> 0x1:ud",
       "not-on-platform"},
      {"CRI", "lfsr.b8v4 (16) UD(0,0)<1> UD(0,0)<1;1,0> `UD|D`(0,0)<0;1,0>",
       "operand-type"},
      {"CRI", "lfsr.b32 (16) UD(0,0)<1> `|(~)`UD(0,0)<1;1,0> UD(0,0)<1;1,0>",
       "modifier"},
      {"CRI", "lfsr.b32 (16) UD(0,0)<`1|2`> UD(0,0)<1;1,0> UD(0,0)<1;1,0>",
       "region"},
      {"CRI", "lfsr.b16v2 (16) UD(0,0)<1> UD(0,0)<`0|2`;1,0> UD(0,0)<1;1,0>",
       "region"},
  });
}

TEST(VisaArithmetic, Compare) {
  expectErrors({
      {"PVC",
       "cmp.ne (8) `D(0,0)<1>|r[A0(0)]<1>:d` D(0,0)<1;1,0> D(0,0)<1;1,0>",
       "operand-form"},
      {"PVC", "cmp.ne (8) P `D(0,0)<1;1,0>|P` (1+2):d", "variable-kind"},
      {"PVC", "cmp.`eq|EQ` (8) P D(0,0)<1;1,0> D(0,0)<1;1,0>", "suffix",
       ".eq, .ne"},
  });
}

TEST(VisaArithmetic, Addresses) {
  expectErrors({
      {"PVC", "addr_add (8) A0(`8|9`)<1> &D 0x0:uw", "address-registers"},
      {"`CRI|XE3`", "addr_add (16) A0(16)<1> A0(0)<1> 0x0:uw",
       "address-registers"},
      {"PVC", "addr_add (1) A0(0)<1> `UD|%r0`(0,0)<0;1,0> 0x0:uw",
       "address-of-predefined"},
      {"PVC", "addr_add (1) A0(0)<1> &`T6|%slm` 0x0:uw",
       "address-of-predefined"},
      {"PVC", "addr_add (1) A0(0)<1> &D[4] `B|D`(0,0)<0;1,0>", "operand-type"},
      {"PVC", "addr_add (1) A0(0)`<1>|` &D 0x0:uw", "operand-form"},
  });
}

} // namespace tileproof::visa
