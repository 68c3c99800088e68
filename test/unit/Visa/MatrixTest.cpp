// dpas, dpasw and bdpas.

#include "Visa/Twins.h"

#include <gtest/gtest.h>

namespace tileproof::visa {

TEST(VisaMatrix, Dpas) {
  expectErrors({
      {"`XeHP_SDV|TGLLP`", "dpas.u8.s4.8.8 (8) D.0 D.0 D.0 D(0,0)",
       "not-on-platform"},
      {"`DG2|PVC`", "dpasw.hf.hf.8.8 (8) F.0 F.0 D.0 D(0,0)",
       "not-on-platform"},
      {"DG2", "dpas.bf.bf.8.8 (`8|16`) F.0 F.0 D.0 D(0,0)", "execution-size"},
      {"PVC", "dpas.BF.BF.8.8 (`16|8`) F.0 %null.0 D.0 D(0,0)",
       "execution-size"},
      {"PVC", "`|(P) `dpas.bf.bf.8.8 (16) F.0 F.0 D.0 D(0,0)", "predication"},
      {"DG2", "`|(P) `dpasw.bf.bf.8.8 (8) F.0 F.0 D.0 D(0,0)", "predication"},
      {"PVC", "dpas.bf.bf.8.`1|9` (16) F.0 F.0 D.0 D(0,0)", "out-of-range"},
      {"PVC", "dpas.bf.bf.`8|3`.1 (16) F.0 F.0 D.0 D(0,0)", "out-of-range"},
      {"PVC", "dpas.tf32.`tf32|bf`.8.1 (16) F.0 F.0 D.0 D(0,0)",
       "dpas-precision"},
      {"PVC", "dpas.`s8|s3`.s8.8.1 (16) D.0 D.0 D.0 D(0,0)", "suffix"},
  });
}

TEST(VisaMatrix, DpasTypes) {
  expectErrors({
      {"DG2", "dpas.hf.hf.8.1 (8) `F|HF`.0 F.0 D.0 D(0,0)", "operand-type"},
      {"DG2", "dpas.bf.bf.8.1 (8) F.0 `UD|BF`.0 D.0 D(0,0)", "operand-type"},
      {"PVC", "dpas.bf.bf.8.1 (16) `BF|Q`.0 UW.0 D.0 D(0,0)", "operand-type"},
      {"PVC", "dpas.hf.hf.8.1 (16) HF.0 W.0 `UD|HF`.0 D(0,0)", "operand-type"},
      {"PVC", "dpas.hf.hf.8.1 (16) F.0 F.0 D.0 `UD|F`(0,0)", "operand-type"},
  });
}

TEST(VisaMatrix, DpasAlignment) {
  expectErrors({
      {"PVC",
       ".input F offset=`64|32`\ndpas.bf.bf.8.1 (16) F.0 %null.0 D.0 D(0,0)",
       "operand-alignment"},
      {"PVC",
       ".input HF offset=`32|16`\ndpas.hf.hf.8.1 (16) F.0 HF.0 D.0 D(0,0)",
       "operand-alignment"},
      {"PVC",
       ".input UD offset=`64|32`\ndpas.hf.hf.8.1 (16) F.0 F.0 UD.0 D(0,0)",
       "operand-alignment"},
      {"PVC", "dpas.bf.bf.8.1 (16) F.`64|32` F.0 D.0 D(0,0)",
       "operand-alignment"},
      {"PVC", "dpas.bf.bf.8.1 (16) F.0 F.0 D.0 D(0,`8|4`)", "operand-alignment",
       "32 bytes"},
      {"PVC", "dpas.tf32.tf32.8.1 (16) F.0 F.0 D.0 D(0,`8|4`)",
       "operand-alignment", "32 bytes"},
      {"PVC", "dpas.s8.u4.8.1 (16) D.0 D.0 D.0 D(0,`4|2`)", "operand-alignment",
       "16 bytes"},
      {"PVC", "dpas.u2.u4.8.1 (16) D.0 D.0 D.0 D(0,`8|4`)", "operand-alignment",
       "32 bytes"},
      {"PVC", "dpas.s8.s2.8.1 (16) D.0 D.0 D.0 D(0,`2|1`)", "operand-alignment",
       "8 bytes"},
      {"CRI", "dpas.e2m1.e2m1.8.1 (16) F.0 F.0 D.0 D(0,`8|4`)",
       "operand-alignment", "32 bytes"},
      {"PVC",
       ".decl X v_type=G type=d num_elts=128 "
       "align=`hword|oword`\ndpas.bf.bf.8.1 (16) F.0 F.0 D.0 X(0,0)",
       "operand-alignment"},
  });
  expectClean("PVC",
              {
                  ".decl X v_type=G type=d num_elts=128\ndpas.s8.s8.8.1 (16) "
                  "D.0 D.0 D.0 X(0,0)\ndpas.s8.s8.8.1 (16) X.0 X.0 X.0 D(0,0)",
              });
}

TEST(VisaMatrix, Bdpas) {
  expectErrors({
      {"`CRI|XE3`",
       "bdpas.bf.bf.8.8 (16) F.0 F.0 UD.0 UD.0 %null(0,0) %null(0,0)",
       "not-on-platform"},
      {"CRI", "bdpas.hf.hf.8.8 (`16|8`) F.0 F.0 UD.0 UD.0 UB(0,0) UB(0,0)",
       "execution-size"},
      {"CRI", "bdpas.hf.hf.`8|4`.8 (16) F.0 F.0 UD.0 UD.0 UB(0,0) UB(0,0)",
       "out-of-range"},
      {"CRI", "bdpas.hf.hf.8.`8|4` (16) F.0 F.0 UD.0 UD.0 UB(0,0) UB(0,0)",
       "out-of-range"},
      {"CRI",
       "bdpas.`bf8.hf8|s8.s8`.8.8 (16) F.0 F.0 UD.0 UD.0 UB(0,0) UB(0,0)",
       "dpas-precision"},
      {"CRI", "`|(P) `bdpas.hf.hf.8.8 (16) F.0 F.0 UD.0 UD.0 UB(0,0) UB(0,0)",
       "predication"},
      {"CRI", "bdpas.hf.hf.8.8 (16) `HF|UD`.0 BF.0 UD.0 UD.0 UB(0,0) UB(0,0)",
       "operand-type"},
      {"CRI", "bdpas.hf.hf.8.8 (16) F.0 F.0 `HF|D`.0 BF.0 UB(0,0) UB(0,0)",
       "operand-type"},
      {"CRI", "bdpas.hf.hf.8.8 (16) F.0 F.0 UD.0 `UD|F`.0 UB(0,0) UB(0,0)",
       "operand-type"},
      {"CRI", "bdpas.hf.hf.8.8 (16) F.0 F.0 UD.0 UD.0 `UB|B`(0,0) UB(0,0)",
       "operand-type"},
      {"CRI", "bdpas.hf.hf.8.8 (16) F.0 F.0 UD.0 UD.0 UB(0,0) `UB|UW`(0,0)",
       "operand-type"},
      {"CRI",
       ".decl X v_type=G type=ud num_elts=64 "
       "align=`GRF|hword`\nbdpas.hf.hf.8.8 (16) F.0 F.0 UD.0 X.0 UB(0,0) "
       "UB(0,0)",
       "operand-alignment"},
      {"CRI", "bdpas.hf.hf.8.8 (16) F.0 F.0 UD.0 UD.0 UB(0,`48|8`) UB(0,0)",
       "operand-alignment"},
      {"CRI", "bdpas.hf.hf.8.8 (16) F.0 F.0 UD.0 UD.0 UB(0,0) UB(0,`56|4`)",
       "operand-alignment"},
      {"CRI",
       "bdpas.e2m1.e2m1.8.8 (16) F.0 F.0 UD.0 UD.0 UB(1,`16|48`) UB(0,0)",
       "operand-alignment"},
      {"CRI",
       "bdpas.e2m1.e2m1.8.8 (16) F.0 F.0 UD.0 UD.0 UB(0,0) UB(0,`24|32`)",
       "operand-alignment"},
      {"CRI",
       ".decl X v_type=G type=ub num_elts=64 "
       "align=`GRF|hword`\nbdpas.e2m1.e2m1.8.8 (16) F.0 F.0 UD.0 UD.0 X(0,0) "
       "UB(0,0)",
       "operand-alignment"},
  });
}

} // namespace tileproof::visa
