// Declarations, inputs and attributes.

#include "Visa/Twins.h"

#include <gtest/gtest.h>

namespace tileproof::visa {

TEST(VisaDeclarations, Fields) {
  expectErrors({
      {"PVC", ".decl X v_type=G `type=d num_elts=8|num_elts=8 type=d`",
       "syntax", "'type='"},
      {"PVC",
       ".decl X v_type=G type=d num_elts=8 `align=GRF alias=<D, 0>|alias=<D, "
       "0> align=GRF`",
       "syntax", "in that order"},
      {"PVC", ".decl X v_type=A `|type=uw `num_elts=1", "syntax",
       "only a general"},
      {"PVC", ".decl X v_type=T `num_elts=1 v_name=T006|`", "syntax"},
      {"PVC", ".decl X v_type=`S|Z` num_elts=1", "syntax"},
      {"PVC", ".decl X v_type=G type=d num_elts=1 alias`=<D, 0>| (D, 0)`",
       "syntax"},
      {"PVC", ".decl X v_type=G type=`E2M1|int` num_elts=8", "type-name"},
      {"PVC", ".decl X v_type=G type=`b|bool` num_elts=8", "type-name"},
      {"PVC", ".decl X v_type=G type=`uw|uv` num_elts=8", "type-name"},
      {"PVC", ".decl X v_type=G type=d num_elts=8 align=`2GRF|page`",
       "alignment-name"},
      {"PVC", ".decl X v_type=G type=d num_elts=8 align=`128|256`",
       "alignment-name"},
      {"PVC", ".decl X v_type=G type=d num_elts=8 align=`64word|12`",
       "alignment-name"},
      {"PVC",
       ".decl X v_type=G type=d num_elts=8 attrs={Scope=1, "
       "`DoNotSpill|Extern`}",
       "unknown-attribute"},
  });
}

TEST(VisaDeclarations, Sizes) {
  expectErrors({
      {"PVC", ".decl X v_type=G type=d num_elts=`1|0`", "element-count"},
      {"DG2", ".decl X v_type=G type=b num_elts=`8192|8193`", "element-count",
       "1 to 8192"},
      {"PVC", ".decl X v_type=G type=b num_elts=`16384|16385`",
       "element-count"},
      {"PVC", ".decl X v_type=G type=b num_elts=`1|-1`", "out-of-range"},
      {"PVC", ".decl X v_type=P num_elts=`4|6`", "element-count"},
      {"PVC", ".decl X v_type=P num_elts=`32|64`", "element-count"},
      {"`CRI|XE3`", ".decl X v_type=A num_elts=32", "element-count",
       "at most 16"},
      {"CRI", ".decl X v_type=A num_elts=`32|33`", "element-count"},
      {"PVC", ".decl X v_type=S num_elts=`128|129`", "element-count"},
      {"PVC", ".decl X v_type=T num_elts=`128|129`", "element-count"},
  });
}

TEST(VisaDeclarations, AddressedVariables) {
  expectErrors({
      {"DG2",
       ".decl X v_type=G type=d num_elts=`1023|1024`\naddr_add (1) A0(0)<1> &X "
       "0x0:uw",
       "addressed-size"},
      {"DG2",
       ".decl X v_type=G type=d num_elts=1024\n.decl Y v_type=G type=d "
       "num_elts=1 alias=<X, 0>\n.kernel_attr NumGRF=`256|128`\nmov (1) "
       "A0(0)<1> &Y`|`",
       "addressed-size", "'X' has 4096"},
  });
}

TEST(VisaDeclarations, Aliases) {
  expectErrors({
      {"PVC", ".decl X v_type=G type=b num_elts=1 alias=<D, `1023|1024`>",
       "alias-offset"},
      {"PVC",
       ".decl X v_type=G type=b num_elts=8 alias=<D, 1016>\n.decl Y v_type=G "
       "type=b num_elts=1 alias=<X, `7|8`>",
       "alias-offset", "byte 1024 of 'D'"},
      {"PVC",
       ".decl X v_type=G type=b num_elts=8 align=`qword|dword`\n.decl Y "
       "v_type=G type=q num_elts=1 alias=<X, 0>",
       "alias-alignment"},
      {"PVC",
       ".decl X v_type=G type=`d|w` num_elts=4\n.decl Y v_type=G type=f "
       "num_elts=1 alias=<X, 0>",
       "alias-alignment"},
  });
  expectClean("PVC",
              {
                  ".decl X v_type=G type=d num_elts=64 alias=<%r0, 4096>",
              });
  // An alias that fills a register needs hword, which ranks above GRFx2.
  auto withRoot = [](const std::string &alignment) {
    return summarise(diagnose(
        "DG2", prelude() +
                   ".decl X v_type=G type=d num_elts=1 align=" + alignment +
                   "\n.decl Y v_type=G type=d num_elts=8 alias=<X, 0>"));
  };
  EXPECT_EQ(withRoot("hword"), "24 visa-alias-overrun\n");
  EXPECT_EQ(withRoot("GRFx2"),
            "24 visa-alias-alignment\n24 visa-alias-overrun\n");
}

TEST(VisaDeclarations, Inputs) {
  expectErrors({
      {"PVC", ".input `D|%r0` offset=64", "variable-kind", "predefined"},
      {"PVC", ".input `S0|P` offset=64", "variable-kind"},
      {"PVC", ".decl X v_type=G type=q num_elts=`8|8192`\n.input X offset=64",
       "input-size", "at most 65535"},
      {"PVC", ".input D offset=64 size=`1024|512`", "input-size"},
      {"PVC", ".input T6 offset=64 size=`4|8`", "input-size"},
      {"TGLLP", ".input B offset=`3807|3808`", "input-place"},
      {"`DG2|TGLLP`", ".input B offset=4096", "input-place"},
      {"`CRI 64|CRI`", ".input B offset=16384", "input-place"},
      {"DG2", ".decl X v_type=G type=d num_elts=2\n.input X offset=`56|60`",
       "input-place", "within one"},
      {"PVC",
       ".input B offset=64\n.implicit_LOCAL_ID UB offset=`320|319` size=256",
       "input-overlap"},
      {"PVC", ".input T6 offset=256\n.input B offset=`0|64`", "input-overlap"},
      {"PVC",
       ".input B offset=64\n.`implicit_PSEUDO_INPUT|implicit_UNDEFINED_12` UB "
       "offset=64",
       "input-overlap"},
  });
}

TEST(VisaDeclarations, KernelAttributes) {
  expectErrors({
      {"PVC", R"(.kernel_attr Target=`"3d"|"gl"`)", "attribute-value"},
      {"PVC", R"(.kernel_attr Target`="cm"|`)", "attribute-value"},
      {"PVC", ".kernel_attr `NoBarrier|Output`", "unknown-attribute"},
      {"PVC", R"(.kernel_attr OutputAsmPath=`"k.asm"|k.asm`)", "syntax"},
      {"PVC", ".kernel_attr SLMSize=1\n.kernel_attr `NBarrierCnt|SLMSize`=1",
       "repeated-attribute"},
      {"PVC",
       ".kernel_attr NBarrierCnt=1\n.kernel_attr `SLMSize|NBarrierCnt`=1",
       "repeated-attribute"},
      {"TGLLP", ".kernel_attr NumGRF=`0|256`", "attribute-value"},
      {"`PTL|LNL`", ".kernel_attr NumGRF=96", "attribute-value", "128 or 256"},
      {"`CRI 64|CRI`", ".kernel_attr NumGRF=512", "attribute-value"},
      {"`NVL 64|XE3 64`", ".kernel_attr NumGRF=512", "attribute-value"},
  });
  std::string text =
      prelude() +
      ".kernel_attr NumGRF=320\n//Build option: \"-enableEfficient64b";
  EXPECT_EQ(summarise(diagnose("NVL", text + " -enable320and448Vrt\"")), "");
  EXPECT_EQ(summarise(diagnose("CRI", text + " -enable320and448Vrt\"")),
            "23 visa-attribute-value\n");
  EXPECT_EQ(summarise(diagnose("NVL", text + "\"")),
            "23 visa-attribute-value\n");
}

} // namespace tileproof::visa
