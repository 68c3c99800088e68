// LSC messages.

#include "Visa/Twins.h"

#include <gtest/gtest.h>

namespace tileproof::visa {

TEST(VisaLsc, Shapes) {
  expectErrors({
      {"`DG2|XeHP_SDV`", "lsc_load.ugm (8) D:d32 flat[UQ]:a64",
       "not-on-platform"},
      {"PVC", "lsc_load.ugm (8) D:`u32x3|d32x5` [UQ]:a64", "lsc-data-shape"},
      {"PVC", "lsc_load.ugm (`1|2`) D:d16x64t flat[UQ]:a64", "execution-size"},
      {"PVC", "lsc_load.ugm (8) D:`d64|d16`x2 flat[UQ]:a64", "lsc-data-shape"},
      {"PVC", "lsc_load.slm (1) D:d32x`8|16` flat[UD]:a32", "lsc-data-shape"},
      {"PVC", "lsc_store.ugml (8) flat[UQ]:a64 D:d32x`4|8`", "lsc-data-shape"},
      {"PVC", "lsc_load.ugm (1) D:d16u32h`|x2`t flat[UQ]:a64", "lsc-data-shape",
       "widening"},
      {"PVC", "lsc_load.ugm (32) D:d32x`4|8` flat[UQ]:a64", "lsc-data-shape",
       "fill 16"},
      {"`PVC|DG2`", "lsc_load.ugm (1) D:d64x64t flat[UQ]:a64",
       "lsc-data-shape"},
      {"PVC", "lsc_load_quad.ugm (1) D:d32`.yw|x2t` flat[UQ]:a64",
       "lsc-data-shape"},
      {"PVC", "lsc_store_quad.ugm (16) flat[UQ]:a64 D:d32.`xyz|xz`",
       "channels"},
      {"`CRI 64|CRI`", "lsc_store_quad.ugm (16) flat[UQ]:a64 D:d32.yw",
       "channels"},
      {"CRI 64",
       "lsc_store_quad.tgm (16) surf(UQ,0x3)[UD+1,UD-2]:a32 D:d32.`x|y`",
       "channels"},
      {"PVC",
       ".decl X v_type=G type=d num_elts=`32|16`\nlsc_load.ugm (16) X:d32x2 "
       "flat[UQ]:a64",
       "lsc-result-size"},
  });
}

TEST(VisaLsc, Units) {
  expectErrors({
      {"PVC", "lsc_load`_quad|`.tgm (8) D:d32.x bti(1)[UD]:a32", "lsc-unit"},
      {"PVC", "lsc_store`_quad|`.tgm (8) bss(UD.2)[UD,UD,UD,UD]:a32 D:d32.x",
       "lsc-unit"},
      {"PVC", "lsc_load_strided.`slm|tgm` (8) D:d32 flat[UD]:a32", "suffix"},
      {"PVC", "lsc_fence.slm.`none|clean`.group", "lsc-fence"},
      {"PVC", "lsc_fence.`tgm|slm`.none.sysacq", "lsc-fence"},
      {"`CRI 64|CRI`",
       "lsc_extended_cache_ctrl.ugm.reset.64B (16) flat[UQ]:a64",
       "needs-64-bit-mode"},
      {"CRI 64", "lsc_extended_cache_ctrl.`ugm|ugml`.set.64B (16) flat[UQ]:a64",
       "lsc-unit"},
      {"CRI 64",
       "lsc_extended_cache_ctrl.ugm.set.64B (16) `flat|surf(UQ)`[UQ]:a64",
       "lsc-address-model"},
      {"CRI 64",
       "lsc_extended_cache_ctrl.ugm.set.64B (16) flat[`UQ]:a64|UD]:a32u`",
       "lsc-address-size"},
  });
  expectClean("XE2",
              {
                  "lsc_read_state_info.tgm UD "
                  "bti(0x4)[UD]\nlsc_read_state_info.tgm UD ss(UD(0,1))",
                  ".decl X v_type=G type=ud num_elts=1\nlsc_load_status.ugm "
                  "(32) X:d32x2 flat[UQ]:a64",
              });
}

TEST(VisaLsc, Atomics) {
  expectErrors({
      {"PVC", "lsc_atomic_iinc.ugm (1) D:d32`|t` flat[UQ]:a64 %null %null",
       "lsc-data-shape"},
      {"PVC", "lsc_atomic_iinc.ugm (8) D:d32`|x2` flat[UQ]:a64 %null %null",
       "lsc-data-shape"},
      {"PVC", "lsc_atomic_iinc.ugm (8) D:`d16u32|d16` flat[UQ]:a64 %null %null",
       "lsc-data-shape"},
      {"PVC", "lsc_atomic_iinc.ugm (8) D:`d64|d8u32` flat[UQ]:a64 %null %null",
       "lsc-data-shape"},
      {"PVC", "lsc_atomic_`icas|fcas`.slm (8) Q:d64 flat[UD]:a32 Q Q",
       "lsc-data-shape"},
      {"`XE2|PVC`", "lsc_atomic_fadd.tgm (8) F:d32 bti(1)[UD]:a32 F %null",
       "not-on-platform"},
      {"`CRI|XE3`", "lsc_atomic_fsub.slm (8) F:d32 flat[UD]:a32 F %null",
       "not-on-platform"},
      {"`XE3|CRI`", "lsc_atomic_fadd.ugml (8) F:d32 flat[UQ]:a64 F %null",
       "not-on-platform"},
      {"PVC", "lsc_atomic_load.ugm (8) D:d32 flat[UQ]:a64 `%null|D` %null",
       "null-operand"},
      {"PVC",
       "lsc_atomic_umax.ugm (8) %null:d32 flat[UQ]:a64 `D.64|%null` %null",
       "null-operand"},
      {"PVC", "lsc_atomic_xor.ugm (8) D:d32 flat[UQ]:a64 D `V0|D`",
       "null-operand"},
      {"PVC", "lsc_atomic_fcas.ugm (8) F:d32 flat[UQ]:a64 F `F|%null`",
       "null-operand"},
      {"XE2", "lsc_apndctr_atomic_add.ugm (8) D:`d32|d64` bti(1) D:d32",
       "lsc-data-shape"},
      {"XE2", "lsc_apndctr_atomic_add.`ugm|ugml` (8) D:d32 bti(1) D:d32",
       "lsc-unit"},
      {"XE2", "lsc_apndctr_atomic_sub.ugm (8) D:d32 bti(1) `D|%null`:d32",
       "null-operand"},
      {"XE2", "lsc_apndctr_atomic_sub.ugm (8) D:d32 `bti(1)|flat` D:d32",
       "lsc-address-model"},
  });
  expectClean(
      "CRI 64",
      {
          "lsc_apndctr_atomic_add.ugm (16) D:d32 surf(UQ)[%null] D %null",
      });
}

TEST(VisaLsc, Addresses) {
  expectErrors({
      {"PVC", "lsc_load.`slm|ugm` (8) D:d32 flat[UW]:a16", "lsc-address-size"},
      {"PVC", "lsc_load.slm (8) D:d32 flat[UW+`32767|32768`]:a16",
       "out-of-range"},
      {"PVC", "lsc_load.slm (8) D:d32 flat[UW-`32767|32768`]:a16",
       "out-of-range"},
      {"PVC", "lsc_load.`ugm|slm` (8) D:d32 flat[UQ]:a64", "lsc-address-size"},
      {"PVC", "lsc_load_quad.tgm (8) D:d32.x bti(1)[UD]:`a32|a64`",
       "lsc-address-size"},
      {"PVC", "lsc_load.ugm (8) D:d32 flat[UQ]`:a64|`", "syntax"},
      {"PVC", "lsc_load.ugm (8) D:d32 flat[`Q|D`]:a64", "operand-type"},
      {"PVC", "lsc_load.ugm (8) D:d32 arg[`D|UW`]:a32s", "operand-type"},
      {"PVC", "lsc_load.`ugm|slm` (8) D:d32 bti(1)[UD]:a32",
       "lsc-address-model"},
      {"PVC", "lsc_load_quad.tgm (8) D:d32.x `ss(0)|flat`[UD]:a32",
       "lsc-address-model"},
      {"PVC", "lsc_load_quad.tgm (8) D:d32.x ss(0)[`UD|%null`]:a32",
       "null-operand"},
      {"PVC", "lsc_load.ugm (8) D:d32 bss(`UD|%null`)[UD]:a32", "null-operand"},
      {"XE2", "lsc_load.ugm (8) D:d32 flat(`0|64`)[UQ]:a64",
       "needs-64-bit-mode"},
      {"XE2", "lsc_load.ugm (8) D:d32 flat(`%null|UQ`)[UQ]:a64",
       "needs-64-bit-mode"},
      {"`CRI 64|CRI`", "lsc_load.ugm (8) D:d32 flat(UQ)[3*UD+4]:a32u",
       "needs-64-bit-mode"},
      {"XE2", "lsc_load.ugm (8) D:d32 flat[`1|4`*UQ]:a64", "needs-64-bit-mode"},
      {"PVC", "lsc_load_strided.ugm (8) D:d32 flat[UQ, `65535|65536`]:a64",
       "out-of-range"},
      {"PVC", "lsc_store_strided.ugm (8) flat[UQ+8, `UD|%null`]:a64 D:d32",
       "null-operand"},
      {"PVC", "lsc_store.ugm (8) flat[UQ]:a64 `D|%null`:d32", "null-operand"},
      {"PVC", "lsc_load.ugm (8) `%null|P`:d32 flat[UQ]:a64", "variable-kind"},
  });
}

TEST(VisaLsc, CacheControls) {
  expectErrors({
      {"PVC", "lsc_load.ugm.df`.df|` (8) D:d32 flat[UQ]:a64",
       "lsc-cache-control"},
      {"`CRI 64|CRI`", "lsc_load.ugm.uc.uc.uc (8) D:d32 flat[UQ]:a64",
       "needs-64-bit-mode"},
      {"`CRI|CRI 64`", "lsc_load.ugm.uc.uc (8) D:d32 flat[UQ]:a64",
       "lsc-cache-control"},
      {"PVC", "lsc_load.ugm.`ri.ca|wt.wb` (8) D:d32 flat[UQ]:a64",
       "lsc-cache-control"},
      {"PVC", "lsc_store.ugm.`st.wb|st.ca` (8) flat[UQ]:a64 D:d32",
       "lsc-cache-control"},
      {"PVC",
       "lsc_atomic_iinc.ugm.`uc|wb`.wb (8) D:d32 flat[UQ]:a64 %null %null",
       "lsc-cache-control"},
      {"`XE2|PVC`", "lsc_load.ugm.ca.cc (8) D:d32 flat[UQ]:a64",
       "not-on-platform"},
      {"`XE2|PVC`", "lsc_load.ugm.ri.ri (8) D:d32 flat[UQ]:a64",
       "not-on-platform"},
      {"`XE2|PVC`", "lsc_load_quad.tgm.uc.uc (8) D:d32.x bti(1)[UD]:a32",
       "not-on-platform"},
      {"PVC", "lsc_load.ugml.`df.df|ca.ca` (8) D:d32 flat[UQ]:a64",
       "not-on-platform"},
      {"CRI 64", "lsc_load.ugm.`ri.ri.ri|ri.ca.ca`.ov (8) D:d32 flat[UQ]:a64",
       "lsc-cache-control"},
      {"CRI 64", "lsc_load.ugm.st.`uc.ca|wb.ca` (8) D:d32 flat[UQ]:a64",
       "lsc-cache-control"},
      {"CRI 64", "lsc_store.ugm.`wt|wb`.wb.wb (8) flat[UQ]:a64 D:d32",
       "lsc-cache-control"},
      {"CRI 64",
       "lsc_atomic_iinc.ugm.uc.wb.`uc|wb` (8) D:d32 flat[UQ]:a64 %null %null",
       "lsc-cache-control"},
  });
}

TEST(VisaLsc, Blocks) {
  expectErrors({
      {"PVC", "lsc_store_block2d.ugm (1) flat[UD+(0,0)] D:d16.`1|2`x8x8",
       "block-size"},
      {"PVC", "lsc_store_block2d.ugm (1) flat[UD+(0,0)] D:d16.8x8n`n|t`",
       "lsc-data-shape"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d16.2x`16|17`x8nn flat[UD+(4,-8)]",
       "block-size"},
      {"PVC", "lsc_store_block2d.ugm (1) flat[UD+(0,0)] D:d32.`128|129`x1",
       "block-size"},
      {"`CRI|XE3`", "lsc_load_block2d.ugm (1) %null:d32.64x8 flat[UD+(0,0)]",
       "block-size"},
      {"CRI", "lsc_load_block2d.ugm (1) %null:d32.`64|32`x8 flat[UD+(0,0)]",
       "block-size"},
      {"CRI", "lsc_load_block2d.ugm (1) `%null|D`:d32.64x2 flat[UD+(0,0)]",
       "block-size"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d8.4x`32|33` flat[UD+(0,0)]",
       "block-size"},
      {"CRI", "lsc_load_block2d.ugm (1) D:d8.4x`64|65` flat[UD+(0,0)]",
       "block-size"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d32.4x40`t|n`n flat[UD+(0,0)]",
       "block-size"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d8.`4|3`x4x4nt flat[UD+(0,0)]",
       "block-size"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d32.`2|4`x4x4 flat[UD+(0,0)]",
       "block-size"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d64.`1|2`x4x4 flat[UD+(0,0)]",
       "block-size"},
      {"`CRI|XE3`", "lsc_load_block2d.ugm (1) %null:d64.4x2x4 flat[UD+(0,0)]",
       "block-size"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d32.`1|2`x4x4tn flat[UD+(0,0)]",
       "block-size"},
      {"PVC", "lsc_load_block2d.ugm (1) D:`d64|d8`.4x8tn flat[UD+(0,0)]",
       "lsc-data-shape"},
      {"PVC", "lsc_load_block2d.ugm (1) D:`d16|d16c32`.4x4 flat[UD+(0,0)]",
       "lsc-data-shape"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d16`.4x4|x4` flat[UD+(0,0)]",
       "lsc-data-shape"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d16.4x4 `flat|bti(1)`[UD+(0,0)]",
       "lsc-address-model"},
      {"PVC", "lsc_load_block2d.ugm (1) D:d16.4x4 flat[`UD|%null`+(0,0)]",
       "null-operand"},
      {"PVC",
       "lsc_load_block2d.ugm (1) D:d16.4x4 "
       "flat[`0x0|%null`,63,7,63,D+4,D(0,1)-2]",
       "null-operand"},
      {"PVC",
       "lsc_load_block2d.ugm (1) D:d16.4x4 flat[UQ,UD,`UD|%null`,UD,0,0]",
       "null-operand"},
      {"PVC",
       "lsc_load_block2d.ugm (1) D:d16.4x4 flat[UQ,UD,UD,UD,D,`D|%null`]",
       "null-operand"},
      {"XE2", "lsc_load_block2d.tgm D:`64|65`x1 bti(1)[D,D]", "block-size"},
      {"XE2", "lsc_store_block2d.tgm bti(1)[0,4] D:32x`8|9`", "block-size"},
  });
}

} // namespace tileproof::visa
