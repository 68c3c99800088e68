// Files, comments, scopes, literals and expressions.

#include "Visa/Twins.h"

#include <gtest/gtest.h>

namespace tileproof::visa {

TEST(VisaStructure, VersionAndKernels) {
  expectFileErrors({
      {"PVC", "`.version 4.1\n|`.kernel k", "structure",
       "must start with its version"},
      {"PVC", ".version 4.1\n.kernel k\n`|.version 4.1`", "structure",
       "only once"},
      {"PVC", ".version 4.1`\n.kernel k|`", "structure", "has no '.kernel'"},
      {"PVC",
       ".version 4.1\n`.global_function f\n|`.decl X v_type=P "
       "num_elts=1\n.kernel k",
       "structure", "needs a '.kernel'"},
      {"PVC", ".version 4.1\n`.kernel k\n|`ret (M1, 1)", "structure"},
      {"PVC", ".version 9.`7|x`\n.kernel k", "syntax"},
      {"PVC",
       ".version 4.`2|1`\n.kernel k\n.decl X v_type=G type=ud num_elts=1 "
       "alias=<%global_timer, 0>`|`",
       "undeclared-name"},
  });
  expectErrors({
      {"PVC", "`|.kernel other\n`mov (1) D(0,0)<1> 0x1:d", "undeclared-name"},
      {"PVC", ".funcdecl \"ignored\"\n.`function|subroutine` f", "syntax",
       "not a vISA directive"},
  });
}

TEST(VisaStructure, Lines) {
  expectErrors({
      {"PVC", "barrier`\n| `barrier", "operand-count"},
      {"PVC", "here:`\n| `barrier", "syntax"},
      {"PVC", "`| `a$b@c?d-e:", "syntax", "first column"},
      {"PVC", "barrier /* over\ntwo lines */ `|/*`", "syntax", "no closing"},
      {"PVC", "barrier `// #|#`", "syntax", "found '#'"},
      {"PVC", "`mov|MOV` (1) D(0,0)<1> 0x1:d", "unknown-opcode", "lower case"},
      {"PVC", "nbarrier`.wait|` 0x1:ub", "unknown-opcode",
       "nbarrier.signal or nbarrier.wait"},
      {"PVC", "`sin|asin` (1) F(0,0)<1> F(0,0)<0;1,0>", "unknown-opcode"},
  });
  expectClean("PVC", {
                         "mov (1) /* to */ D(0,0)<1> \\\n 0x1:d /// $1",
                         ".file \"a.cl\"\n.loc 3\nFILE \"b.cl\"\nLOC 4",
                     });
}

TEST(VisaStructure, Scopes) {
  expectErrors({
      {"PVC",
       "{\n.decl D v_type=G type=f num_elts=8\n`} |`add (1) D<1> 0x1:d 0x1:d`| "
       "}`",
       "mixed-types"},
      {"PVC",
       "{\n.decl T v_type=G type=d num_elts=8\n`|}\n`mov (1) T(0,0)<1> "
       "0x1:d`\n}|`",
       "undeclared-name"},
      {"PVC", "`{ .decl D v_type=P num_elts=1 }|.decl D v_type=P num_elts=1`",
       "redeclared-name"},
      {"PVC", "{`\n}|`\nbarrier", "structure", "never closed"},
      {"PVC", "`{|` }", "structure", "closes no scope"},
  });
}

TEST(VisaStructure, Strings) {
  expectErrors({
      {"PVC", R"(FILE "a`"|`)", "syntax", "does not end"},
      {"PVC", R"(FILE "\x41\101\n\\`\"|\q`")", "syntax", "escapes"},
  });
  std::string start = prelude() + "FILE \"\\x41" + std::string(4095, 'a');
  EXPECT_EQ(summarise(diagnose("PVC", start + "\"")), "");
  EXPECT_EQ(summarise(diagnose("PVC", start + "a\"")), "23 visa-syntax\n");
}

TEST(VisaStructure, Constants) {
  expectErrors({
      {"PVC", "mov (1) UQ(0,0)<1> 0x`|0`ffffffffffffffff:uq", "constant",
       "64 bits"},
      {"PVC", "mov (1) UQ(0,0)<1> 1844674407370955161`5|6`:uq", "constant"},
      {"PVC", "mov (1) UD(0,0)<1> `12|12ab`:ud", "syntax"},
      {"PVC", "mov (1) D(0,0)<1> (8 / `2|0`):d", "constant", "by zero"},
      {"PVC", "mov (1) D(0,0)<1> (8 % `3|0`):d", "constant", "by zero"},
      {"PVC", "mov (1) Q(0,0)<1> (1 << `63|64`):q", "constant"},
      {"PVC", "`.kernel_attr SimdSize=16\n|`mov (1) D(0,0)<1> %DispatchSimd:d",
       "constant", "SimdSize"},
      {"PVC", "mov (1) D(0,0)<1> %sizeof(`A0|P`):d", "variable-kind"},
      {"PVC", "mov (`16|8+8`) D(0,0)<1> 0x1:d", "syntax"},
      {"PVC", "mov (`16|0x10`) D(0,0)<1> 0x1:d", "execution-size"},
  });
  expectClean("PVC",
              {
                  "mov (1) Q(0,0)<1> ((1 << 63) / -1 + (1 << 63) % -1):q",
              });
}

TEST(VisaStructure, ExpressionValues) {
  // A predicate of a wrong size has its size in the message.
  for (auto [expression, value] :
       std::initializer_list<std::pair<const char *, int>>{
           {"2 + 3 * 4", 14},
           {"20 - 3 - 4", 13},
           {"-(3 - 10)", 7},
           {"~-6", 5},
           {"!0 + !7 + 2", 3},
           {"100 / 7 % 5 + 1", 5},
           {"3 << 1 + 1", 12},
           {"(-24 >> 1) + 21", 9},
           {"-1 >>> 61", 7},
           {"1 < 2 ? 5 : 6", 5},
           {"0 ? 1 : 2 >= 3 ? 7 : 9", 9},
           {"(2 == 2) + (2 != 2) + (1 <= 1) + (3 > 2)", 3},
           {"7 ^ 2", 5},
           {"6 & 3 | 4", 6},
           {"%sizeof(D)", 1024},
           {"%sizeof A0 + 1", 33},
           {"%sizeof(GRF)", 64},
           {"%DispatchSimd + 0x1", 17}}) {
    std::vector<Diagnostic> found = diagnose(
        "PVC", prelude() +
                   ".kernel_attr SimdSize=16\n.decl X v_type=P num_elts=" +
                   expression);
    ASSERT_EQ(found.size(), 1U) << expression;
    EXPECT_TRUE(
        found[0].message.starts_with("'X' has " + std::to_string(value) + " "))
        << expression << ": " << found[0].message;
  }
}

// Offsets and regions of single digits have a shortcut in the parser.
TEST(VisaStructure, DigitsMeanWhatExpressionsMean) {
  auto messagesOf = [](const std::string &operands) {
    std::string messages;
    for (const Diagnostic &found :
         diagnose("PVC", prelude() + "mov (M1, 8) " + operands))
      messages += found.message + "\n";
    return messages;
  };
  size_t refused = 0;
  for (size_t place : {2, 4, 7, 12, 14, 17, 19, 21})
    for (char digit = '0'; digit <= '9'; ++digit) {
      std::string operands = "D(7,0)<1> D(7,0)<1;1,0>";
      operands[place] = digit;
      std::string quick = messagesOf(operands);
      refused += quick.empty() ? 0 : 1;
      operands.insert(3, "+0").insert(15, "+0");
      EXPECT_EQ(quick, messagesOf(operands)) << operands;
    }
  EXPECT_GT(refused, 20U);
  expectClean("PVC", {"mov (M1, 8) D(0,0)<4>>2> 0x1:d"});
}

TEST(VisaStructure, Names) {
  expectErrors({
      {"PVC", "mov (1) `D|X`(0,0)<1> 0x1:d", "undeclared-name",
       "'X' is not declared"},
      {"PVC", ".decl Y v_type=G type=d num_elts=1 alias=<`D|X`, 0>",
       "undeclared-name"},
      {"PVC", ".input `D|X` offset=64", "undeclared-name"},
      {"PVC", "addr_add (1) A0(0)<1> &`D|X` 0x0:uw", "undeclared-name"},
      {"PVC", "mov (1) D(0,0)<1> %sizeof `D|X`:d", "undeclared-name"},
      {"PVC", "lifetime.end `A0|X`", "undeclared-name"},
      {"PVC", "mov (1) D(0,0)<1> `%scratchloc|%nothing`(0,0)<0;1,0>",
       "undeclared-name", "predefined"},
      {"PVC", "mov (1) D(0,0)<1> `V21|V22`(0,0)<0;1,0>", "undeclared-name"},
      {"PVC", "oword_ld (1) `TSS|T0` 0x0:ud D.0", "undeclared-name"},
      {"PVC", ".decl `X|D` v_type=P num_elts=1", "redeclared-name"},
      {"PVC", ".decl `dpas|mad` v_type=P num_elts=1", "reserved-name"},
      {"PVC", ".decl `flat2|flat` v_type=P num_elts=1", "reserved-name"},
      {"PVC", ".decl `file|FILE` v_type=P num_elts=1", "reserved-name"},
      {"PVC", ".decl `V07|V7` v_type=P num_elts=1", "reserved-name", "%r0"},
      {"PVC", ".decl `S31|T1` v_type=S num_elts=1", "reserved-name"},
      {"PVC", "mov (1) `D|P`(0,0)<1> 0x1:d", "variable-kind",
       "'P' is a predicate"},
      {"PVC", "(`!P.any|D`) mov (1) D(0,0)<1> 0x1:d", "variable-kind"},
      {"PVC", "mov (1) D(0,0)<1> r[`A0|UW`(0),0]<0;1,0>:d", "variable-kind"},
      {"PVC", "oword_ld (1) `T6|S0` 0x0:ud D.0", "variable-kind"},
      {"PVC", "sample.R (8) `S0|T6` T6 F.0 F.0 F.0 F.0", "variable-kind"},
      {"PVC", "movs (1) `S0|D`(0) 0x1:ud", "variable-kind"},
      {"PVC", "lifetime.start `P|T6`", "variable-kind"},
      {"PVC", "oword_st (1) T6 0x0:ud `D|P`.0", "variable-kind"},
      {"PVC", ".decl X v_type=G type=d num_elts=1 alias=<`%arg|P`, 0>",
       "variable-kind"},
  });
}

} // namespace tileproof::visa
