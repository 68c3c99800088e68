// SVM, sampler and dataport messages, raw sends and motion estimation.

#include "Visa/Twins.h"

#include <gtest/gtest.h>

namespace tileproof::visa {

TEST(VisaMessages, Svm) {
  expectErrors({
      {"SKL", "svm_gather.4.1 (`16|32`) UQ.0 D.0", "execution-size"},
      {"SKL", "svm_scatter.1.2 (`16|32`) UQ.0 D.0", "execution-size"},
      {"SKL", "svm_gather4scaled.rgA (`8|32`) 0x0:uq UQ.0 D.0",
       "execution-size"},
      {"SKL", "svm_block_st (`8|32`) UQ(0,0)<0;1,0> D.0", "block-size"},
      {"SKL", "svm_atomic.add.`64|8` (8) UQ.0 UQ.0 UQ.0 %null.0", "suffix"},
      {"SKL", "svm_atomic.`minsint|imin` (8) UQ.0 D.0 D.0 %null.0", "suffix"},
  });
}

TEST(VisaMessages, Sampler) {
  expectErrors({
      {"SKL", "sample.RG (`16|4`) S0 T6 F.0 F.0 F.0 F.0", "execution-size"},
      {"SKL", "load.R (`8|2`) T6 UD.0 UD.0 UD.0 F.0", "execution-size"},
      {"SKL", "sample.`GA|AG` (8) S0 T6 F.0 F.0 F.0 F.0", "suffix"},
      {"SKL", "sample.R (8) S0 `T6|%bss` F.0 F.0 F.0 F.0", "surface"},
      {"SKL", "sample.R (8) `S0|S31` T6 F.0 F.0 F.0 F.0", "surface"},
      {"SKL", "load.R `T6|T2` UD.0 UD.0 UD.0 F.0", "surface"},
      {"SKL",
       "sample_unorm.R.8-downsampled S0 `T6|T1` F(0,0)<0;1,0> F(0,0)<0;1,0> "
       "F(0,0)<0;1,0> F(0,0)<0;1,0> UW.0",
       "surface"},
      {"SKL",
       "avs.RGB `T1|%slm` S0 0.0:f 0.0:f 0.0:f 0.0:f 0.0:f 0x0:ud 0x0:ud "
       "AVS_8_FULL 0.0:f AVS_16x8 0x0:ub UW.0",
       "surface"},
      {"SKL", "sample4_c.`B|BA` (8) 0x0:uw S0 T6 F.0 %null.0 F.0", "channels"},
      {"XE2", "sample_b.cps.R (`16|32`) 0x0:uw S0 T6 F.0 %null.0 F.0",
       "execution-size"},
      {"XE2",
       "`lod|sample_l`.pixel_null_mask.cps.divS.R (16) 0x0:uw S31 %bss F.0 "
       "%null.0 F.0",
       "suffix"},
      {"`CRI 64|CRI`", "sample_3d.R (16) 0x0:uw (UQ, 6) UQ F.0 %null.0 F.0",
       "variable-kind"},
  });
  expectClean("CRI 64",
              {
                  "load_lz.R (16) 0x0:uw UQ(0,0)<0;1,0>[2] F.0 %null.0 UD.0",
              });
  expectClean(
      "TGLLP",
      {
          "resinfo.RGBA (8) T6 UD.0 UD.0\nsampleinfo.R (8) (T6, 0) UD.0",
      });
}

TEST(VisaMessages, BothSamplerSyntaxes) {
  expectClean("TGLLP", {
                           "sample_lz.R (8) 0x0:uw S0 T6 F.0 F.64 "
                           "F.128\nload_lz.R (8) 0x0:uw T6 F.0 UD.0 UD.64",
                           "sample_lz.R (8) 0x0:uw S0 T6 F.0 F.64",
                           "sample_lz.R (8) 0x0:uw S0 T6 F.0 %null.0 "
                           "F.64\nload_lz.R (8) 0x0:uw T6 F.0 %null.0 UD.64",
                       });
  expectErrors({
      {"`XE2|PVC`", "sample_3d.R (16) 0x0:uw S0 T6 F.0 UD.0 F.0 F.64",
       "not-on-platform", "paired surface"},
      {"`XE2|DG2`", "sample4.R (16) 0x0:uw S0 T6 F.0 UD.0 F.0 F.64",
       "not-on-platform"},
      {"DG2",
       "load_3d.R (16) 0x0:uw T6 F.0 `%null|UD`.0 UD.64\nload_lz.R (16) 0x0:uw "
       "T6 F.0 %null.0 UD.64",
       "not-on-platform"},
  });
}

TEST(VisaMessages, MediaBlocks) {
  expectErrors({
      {"SKL", "media_ld.nomod (4,4) `T1|%slm` 0 0x0:ud 0x0:ud D.0", "surface"},
      {"SKL", "media_ld.top (4,4) T6 `3|4` 0x0:ud 0x0:ud D.0", "out-of-range"},
      {"SKL", "media_ld.top (4,4) T6 `0|16` UD(0,0)<0;1,0> UD(0,0)<0;1,0> D.0",
       "out-of-range"},
      {"SKL", "media_ld.nomod (`64|65`,4) T6 0x0:ud 0x0:ud D.0",
       "out-of-range"},
      {"SKL", "media_st.nomod (4,`1|0`) T6 0x0:ud 0x0:ud D.0", "out-of-range"},
      {"SKL", "media_st.nomod (2,`64|65`) T6 0x0:ud 0x0:ud D.0",
       "out-of-range"},
      {"SKL", "media_`ld|st`.top_mod (4,4) T6 0x0:ud 0x0:ud D.0", "suffix"},
      {"SKL", "media_ld.nomod (`4|5`,64) T6 0x0:ud 0x0:ud D.0", "block-size"},
      {"SKL", "media_st.nomod (`8|9`,17) T6 0x0:ud 0x0:ud D.0", "block-size"},
      {"SKL", "media_ld.nomod (17,`8|9`) T6 0x0:ud 0x0:ud D.0", "block-size"},
      {"SKL", "media_ld.nomod (33,`4|5`) T6 0x0:ud 0x0:ud D.0", "block-size"},
  });
}

TEST(VisaMessages, Dataport) {
  expectErrors({
      {"DG2", "oword_ld.mod (`8|32`) T6 0x0:ud D.0", "block-size"},
      {"DG2", "oword_st (16) `%slm|T6` 0x0:ud D.0", "block-size"},
      {"`DG2|TGLLP`", "oword_ld (16) %slm 0x0:ud D.0", "not-on-platform"},
      {"`ICLLP|SKL`", "oword_ld_unaligned (2) %slm 0x0:ud D.0",
       "not-on-platform"},
      {"SKL", "gather.`2|8` (8).mod T6 0x0:ud UD.0 D.0", "out-of-range"},
      {"SKL", "scatter.1 (`1|2`) T6 0x0:ud UD.0 F.0", "execution-size"},
      {"SKL", "gather.1 (16) T6 0x0:ud UD.0 `F|B`.0", "operand-type"},
      {"SKL", "scatter.4 (16) T6 0x0:ud UD.0 `%thread_x|UW`.0", "operand-type"},
      {"SKL", "gather4_typed.R (8) `%bss|%slm` UD.0 UD.0 %null.0 %null.0 D.0",
       "surface"},
      {"SKL",
       "scatter4_typed.R (8) `T6|%scratch` UD.0 UD.0 %null.0 %null.0 D.0",
       "surface"},
      {"`XeHP_SDV|TGLLP`", "qw_scatter.1 (8) %slm UD.0 Q.0", "not-on-platform"},
      {"`DG2|TGLLP`", "qw_gather.1 (8) %slm UD.0 Q.0", "not-on-platform"},
  });
  expectClean("TGLLP",
              {
                  "(P) gather_scaled.2 (16) T6 0x0:ud UD.0 "
                  "W.0\nscatter4_scaled.RB (16) T6 UD(0,0)<0;1,0> UD.0 F.0",
                  "(P) rt_write_3d.<RTI><LRTW> (16) T6 %null.0 0x1:ub F.0 F.64 "
                  "F.128 F.192",
              });
}

TEST(VisaMessages, Atomics) {
  expectErrors({
      {"SKL", "dword_atomic.or.`16|32` (8) T6 UD.0 UD.0 %null.0 UD.0",
       "suffix"},
      {"SKL",
       "typed_atomic.or.`16|64` (8) T6 UD.0 UD.0 UD.0 UD.0 UD.0 %null.0 UD.0",
       "suffix"},
      {"SKL", "dword_atomic.add (8) T6 `UD|D`.0 D.0 %null.0 UD.0",
       "operand-type"},
      {"SKL", "dword_atomic.sub (8) T6 UD.0 `D|F`.0 %null.0 D.0",
       "operand-type"},
      {"SKL", "dword_atomic.maxsint (8) T6 UD.0 D.0 %null.0 `D|UD`.0",
       "operand-type"},
      {"SKL", "dword_atomic.fmin (8) T6 UD.0 `F|UD`.0 %null.0 F.0",
       "operand-type"},
      {"SKL", "dword_atomic.xchg (8) T6 UD.0 `UD|D`.0 %null.0 %null.0",
       "operand-type"},
      {"SKL", "dword_atomic.minsint.16 (8) T6 UD.0 `UD|D`.0 %null.0 UD.0",
       "operand-type"},
      {"SKL", "dword_atomic.fcmpwr (8) T6 UD.0 F.0 `F|UD`.0 F.0",
       "operand-type"},
      {"SKL", "dword_atomic.dec (8) T6 UD.0 `%null|UD`.0 %null.0 UD.0",
       "null-operand"},
      {"SKL", "dword_atomic.`cmpxchg|and` (8) T6 UD.0 UD.0 UD.0 UD.0",
       "null-operand"},
  });
}

TEST(VisaMessages, RawSends) {
  expectErrors({
      {"SKL", "raw_send (8) 0xA `1|0` 0 UD(0,0)<0;1,0> UD.0 %null.0",
       "out-of-range"},
      {"SKL", "raw_sendc (8) 0xA `15|16` 0 UD(0,0)<0;1,0> UD.0 %null.0",
       "out-of-range"},
      {"SKL", "raw_send (8) 0xA 1 `16|17` UD(0,0)<0;1,0> UD.0 UD.0",
       "out-of-range"},
      {"SKL", "raw_send (8) 0xA `3|2` 0 0x6000000:ud UD.0 UD.0", "descriptor",
       "source length of 3"},
      {"SKL", "raw_send (8) 0xA 1 `5|4` 0x500000:ud UD.0 UD.0", "descriptor",
       "result length of 5"},
      {"SKL", "raw_sends.12.`1|0`.0.0 (8) 0x0:ud 0x0:ud UD.0 %null.0 %null.0",
       "out-of-range"},
      {"SKL",
       "raw_sends_eot.12.`32|33`.0.0 (8) 0x0:ud 0x0:ud UD.0 %null.0 %null.0",
       "out-of-range"},
      {"SKL", "raw_sendsc.1.`32|33`.0 (8) 0x0:ud 0x0:ud UD.0 UD.0 %null.0",
       "out-of-range"},
      {"SKL", "raw_sendsc_eot.5.1.0.`32|33` (8) 0x0:ud 0x0:ud UD.0 UD.0 UD.0",
       "out-of-range"},
      {"`CRI 64|CRI`",
       "raw_sendg.ugm (1) UD.0/64 UD.0/64 %null.0/0 UQ(0,0)<0;1,0> "
       "%null(0,0)<0;1,0> 0x0",
       "needs-64-bit-mode"},
      {"`CRI 64|XE3 64`",
       "raw_sendgc.(1+2) (1) UD.0/64 UD.0/64 %null.0/0 UQ(0,0)<0;1,0> "
       "%null(0,0)<0;1,0> 0x0",
       "not-on-platform"},
      {"CRI 64",
       "raw_sendg.`15|16` (1) UD.0/64 UD.0/64 %null.0/0 UQ(0,0)<0;1,0> "
       "%null(0,0)<0;1,0> 0x0",
       "out-of-range"},
      {"CRI 64",
       "raw_sendg.`gtwy|ugml` (1) UD.0/64 UD.0/64 %null.0/0 UQ(0,0)<0;1,0> "
       "%null(0,0)<0;1,0> 0x0",
       "suffix"},
      {"CRI 64",
       "raw_sendg.0 (1) UQ.0/`2048|2049` UD.0/64 %null.0/0 UQ(0,0)<0;1,0> "
       "%null(0,0)<0;1,0> 0x0",
       "out-of-range"},
      {"CRI 64",
       "raw_sendg.0 (1) UD.0/64 UQ.0/`1984|1985` %null.0/0 UQ(0,0)<0;1,0> "
       "%null(0,0)<0;1,0> 0x0",
       "out-of-range"},
      {"CRI 64",
       "raw_sendg.0 (1) UD.0/64 UD.0/64 UQ.0/`1984|1985` UQ(0,0)<0;1,0> "
       "%null(0,0)<0;1,0> 0x0",
       "out-of-range"},
      {"CRI 64",
       "raw_sendg.0 (1) UD.0/64 UD.0/64 %null.0/0 UQ(0,0)<0;1,0> "
       "%null(0,0)<0;1,0> (1 << `46|47`)",
       "descriptor"},
  });
}

TEST(VisaMessages, UrbAndMotion) {
  expectErrors({
      {"SKL", "urb_write_3d (`1|4`) 1 0 %null.0 UD.0 %null.0 F.0",
       "execution-size"},
      {"SKL", "urb_write_3d (8) `1|0` 0 %null.0 UD.0 %null.0 F.0",
       "out-of-range"},
      {"SKL", "urb_write_3d (8) `8|9` 0 %null.0 UD.0 %null.0 F.0",
       "out-of-range"},
      {"SKL", "urb_write_3d (8) 1 `2047|2048` %null.0 UD.0 %null.0 F.0",
       "out-of-range"},
      {"SKL", "vme_ime (`3|4`,0) T6 UB.0 UB.0 W.0 W.0 UW.0 UB.0",
       "out-of-range"},
      {"SKL", "vme_ime (0,`7|4`) T6 UB.0 UB.0 W.0 W.0 UW.0 UB.0",
       "out-of-range"},
  });
  expectClean("SKL", {
                         "vme_sic T6 UB.0 UB.0 UB.0\nvme_fbr (0x0:ub, "
                         "UB(0,0)<0;1,0>, 0x1:ub) T6 UB.0 UB.0 UB.0",
                     });
}

} // namespace tileproof::visa
