// What holds for the operands of any instruction.

#include "Visa/Twins.h"

#include <gtest/gtest.h>

namespace tileproof::visa {

TEST(VisaOperands, SizeAndMask) {
  expectErrors({
      {"PVC", "mov (`4|3`) D(0,0)<1> 0x1:d", "execution-size"},
      {"PVC", "mov (M1, `32|64`) D(0,0)<1> 0x1:d", "execution-size"},
      {"PVC", "mov `(1)|` D(0,0)<1> 0x1:d", "syntax", "execution size"},
      {"PVC", "mov (`M8_NM|M9`, 4) D(0,0)<1> 0x1:d", "execution-mask"},
      {"PVC", "mov (`M1|M0`, 4) D(0,0)<1> 0x1:d", "execution-mask"},
      {"PVC", "mov (`NoMask|NM`, 4) D(0,0)<1> 0x1:d", "execution-mask"},
      {"PVC", "mov (`M5|M6`, 16) D(0,0)<1> 0x1:d", "execution-mask",
       "lanes 20 to 35"},
  });
}

TEST(VisaOperands, Counts) {
  expectErrors({
      {"PVC", "add (1) D(0,0)<1> D(0,0)<0;1,0>` 0x1:d|`", "operand-count",
       "lacks its second source"},
      {"PVC", "mov (1) D(0,0)<1> D(0,0)<0;1,0>`| 0x1:d`", "operand-count"},
      {"PVC", "barrier`| (8)`", "operand-count"},
      {"PVC", "nbarrier.signal 0x1:ub 0x0:ub 0x2:ub` 0x2:ub|`",
       "operand-count"},
  });
}

TEST(VisaOperands, Regions) {
  expectErrors({
      {"PVC", "mov (8) D(0,0)<`4|3`> 0x1:d", "region"},
      {"PVC", "mov (8) D<`2|0`> 0x1:d", "region", "stride of 1, 2 or 4"},
      {"PVC", "mov (8) D(0,0)<`1|1;1,0`> 0x1:d", "region"},
      {"PVC", "mov (8) D(0,0)<1> D(0,0)<`1;1,0|1`>", "region"},
      {"PVC", "mov (8) D(0,0)<1> D`(0,0)|`<1;1,0>", "operand-form"},
      {"PVC", "mov (8) D(0,0)<1> D(0,0)`<1;1,0>|`", "operand-form"},
      {"PVC", "mov (8) D(0,0)<1> D(0,0)<`32|64`;8,1>", "region", "vertical"},
      {"PVC", "mov (32) W(0,0)<1> W(0,0)<16;`16|32`,1>", "region", "width"},
      {"PVC", "mov (8) D(0,0)<1> D(0,0)<0;8,`4|8`>", "region", "horizontal"},
      {"PVC", "mov (8) D(0,0)<1> D(0,0)<0;`1|0`,1>", "region"},
      {"PVC", "mov (8) D(0,0)<1> D(0,0)<0;`8|16`,1>", "region",
       "execution size, 8"},
      {"`CRI|XE3`", "mov (32) D(0,0)<1> r[A0(0),0]<1,0>:d", "region",
       "32 addresses"},
      {"DG2", "addr_add (16) A0(0)<1> &D UW(0,0)<`2|4`;1,0>", "region-span"},
      {"DG2", "addr_add (16) A0(0)<1> &D UW(0,`1|2`)<2;1,0>", "region-span"},
      {"DG2",
       ".decl X v_type=G type=uw num_elts=32 alias=<UW, `0|4`>\naddr_add (16) "
       "A0(0)<1> &D X(0,0)<2;1,0>",
       "region-span"},
  });
  expectClean("TGLLP", {
                           "mov (16) Q(0,1)<4> Q(0,1)<4;1,0>",
                           "mov (8) r[A0(1)]<2>:w (-abs)r[A0(0),-4]<1>:w",
                           "oword_ld (1) T6 UD(0,0)<8;8,1> D.0",
                           "plane (8) F(0,0)<1> F(0,0)<0;16,1> F(0,0)<1;1,0>",
                       });
}

TEST(VisaOperands, Offsets) {
  expectErrors({
      {"PVC", "mov (1) D(`0|-1`,0)<1> 0x1:d", "out-of-range"},
      {"PVC", "mov (1) D(0,`1|65536`)<1> 0x1:d", "out-of-range"},
      {"PVC", "movs (1) T6(`255|256`) 0x1:ud", "out-of-range"},
      {"PVC", "mov (1) A0(0)<1> &D[`32767|32768`]", "out-of-range"},
      {"PVC", "mov (1) A0(0)<1> &D`[-32768]|+4`", "syntax", "brackets"},
      {"PVC", "oword_ld (1) T6 0x0:ud D`.(2*32)|`", "operand-form"},
      {"PVC", "oword_ld (1) T6 0x0:ud D.`64|65600`", "out-of-range"},
      {"PVC", "oword_ld (1) T6 0x0:ud %null.`0|64`", "out-of-range"},
      {"`DG2|PVC`", "oword_ld (1) T6 0x0:ud D.32", "operand-alignment"},
      {"PVC",
       ".decl X v_type=G type=d num_elts=16 alias=<D, 16>\noword_ld (1) T6 "
       "0x0:ud X.`48|0`",
       "operand-alignment", "byte 16 of 'D'"},
      {"PVC",
       ".decl X v_type=G type=d num_elts=`8|16`\noword_ld (1) T6 0x0:ud X.16",
       "operand-alignment"},
  });
}

TEST(VisaOperands, Immediates) {
  expectErrors({
      {"PVC", "mov (1) D(0,0)<1> 0x1`:D|`", "syntax"},
      {"PVC", "mov (1) `D(0,0)<1>|0x1:d` 0x1:d", "operand-form"},
      {"PVC", "mov (1) HF(0,0)<1> `0x3c00|1.0`:hf", "immediate"},
      {"PVC", "mov (1) HF(0,0)<1> 0x`|1`ffff:hf", "immediate"},
      {"PVC", "mov (1) F(0,0)<1> `-1.5e+3|(1+2)`:f", "immediate"},
      {"PVC", "mov (1) D(0,0)<1> `-2|2.5`:d", "immediate"},
      {"PVC", "mov (1) BF(0,0)<1> 0x3f80:`f|bf`", "type-name"},
      {"PVC", "mov (1) W(0,0)<1> 0x1:`uv|bool`", "type-name"},
  });
}

TEST(VisaOperands, Modifiers) {
  expectErrors({
      {"PVC", "`shl|and` (1) D(0,0)<1> (-)D(0,0)<0;1,0> 0x1:d", "modifier"},
      {"PVC", "`rol|xor` (1) D(0,0)<1> (abs)D(0,0)<0;1,0> 0x1:d", "modifier"},
      {"PVC", "not (1) D(0,0)<1> `(~)|(-abs)`D(0,0)<0;1,0>", "modifier"},
      {"PVC", "`or|add` (1) D(0,0)<1> (~)D(0,0)<0;1,0> 0x1:d", "modifier",
       "only logic"},
      {"PVC", "mov (1) D(0,0)<1> `(-)|(~)`D(0,0)<0;1,0>", "modifier"},
      {"PVC", "mov (1) `|(-)`D(0,0)<1> D(0,0)<0;1,0>", "modifier"},
      {"PVC", "mov (1) D(0,0)<1> `-|(-)`0x1:d", "modifier"},
  });
}

TEST(VisaOperands, Predicates) {
  expectErrors({
      {"PVC", "`|(P) `cmp.eq (8) P D(0,0)<1;1,0> 0x0:d", "predication"},
      {"PVC", "`|(P) `setp (8) P 0x1:ud", "predication"},
      {"PVC", "`|(P) `movs (1) T6(0) 0x1:ud", "predication"},
      {"PVC", "`|(P) `addr_add (1) A0(0)<1> &D 0x0:uw", "predication"},
      {"PVC", "`|(P) `fcvt (8) HF(0,0)<1> UB(0,0)<1;1,0>", "predication"},
      {"PVC", "L:\n`|(P) `switchjmp (1) UB(0,0)<0;1,0> (L)", "predication"},
      {"PVC", "`|(P) `barrier", "predication"},
      {"PVC", "`|(P) `fence_global.ECL1", "predication"},
      {"PVC", "`|(P) `lsc_fence.ugm.none.gpu", "predication"},
      {"PVC", "`|(P) `oword_st (1) T6 0x0:ud D.0", "predication"},
      {"PVC", "`|(P) `media_ld.nomod (4,4) T6 0x0:ud 0x0:ud D.0",
       "predication"},
      {"PVC", "`|(P) `svm_block_ld.unaligned (1) UQ(0,0)<0;1,0> D.0",
       "predication"},
  });
}

TEST(VisaOperands, PredefinedVariables) {
  expectErrors({
      {"PVC", "mov (1) `%cr0|%r0`(0,0)<1> 0x1:ud", "read-only"},
      {"PVC", "mov (1) `V8|V3`(0,0)<1> 0x1:ud", "read-only", "%group_id_x"},
      {"PVC", "mov (1) %tsc(0,`4|3`)<1> 0x1:ud", "read-only"},
      {"PVC", "mov (1) %sr0(0,`1|0`)<1> 0x1:ud", "read-only"},
      {"PVC", "mov (1) %sr0(0,`2|3`)<1> 0x1:ud", "read-only", "dwords 1 and 2"},
  });
  for (std::string name : {"null", "arg", "retval", "sp", "fp", "cr0", "dbg0",
                           "impl_arg_buf_ptr", "local_id_buf_ptr"})
    EXPECT_EQ(summarise(diagnose("PVC", prelude() + "mov (1) %" + name +
                                            "<1> 0x1:ud")),
              "")
        << name;
  for (std::string name : {"thread_x", "thread_y", "group_id_y", "group_id_z",
                           "hw_id", "ce0", "color", "msg0", "scratchloc"})
    EXPECT_EQ(summarise(diagnose("PVC", prelude() + "mov (1) %" + name +
                                            "<1> 0x1:ud")),
              "23 visa-read-only\n")
        << name;
}

} // namespace tileproof::visa
