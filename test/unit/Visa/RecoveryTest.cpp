// One run gives every error, each once, and no input does harm.

#include "Visa/Twins.h"

#include "Visa/Model/Opcode.h"
#include "Visa/Parse/Parser.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace tileproof::visa {

namespace {

constexpr std::string_view healthy = R"(.version 4.1
.kernel "k"
.decl X v_type=G type=ud num_elts=%sizeof(GRF)*2 align=GRF attrs={Output}
.decl Y v_type=G type=uq num_elts=16 alias=<X, 64> // a view
.decl A v_type=A num_elts=2
.decl P v_type=P num_elts=16
.decl T v_type=T num_elts=1
.input X offset=64 size=512
.kernel_attr Target="3d"
.function "f"
f:
{
  addr_add (M1_NM, 1) A(0)<1> &X[4] 0x0:uw
  (!P) add.sat (16) X(1,0)<1> (-)r[A(0),4]<1;1,0>:d (1 << 2):d /* two */
  lsc_load.ugm.ca.ca (16) X:d32x2 flat[Y+8]:a64
  lsc_store_block2d.ugm (1) flat[Y,X,X,X,X(0,1)+2,0] X:d16.8x8nn
  lsc_atomic_iadd.tgm (8) X:d32 bti(1)[X,X]:a32 X %null
  dpas.s8.s8.8.8 (16) X.0 X.0 X.0 X(0,0)
  media_ld.nomod (4,4) T 0 0x0:ud X(0,0)<0;1,0> X.0
  raw_sends.1.1.0.0 (8) 0x0:ud 0x0:ud X.0 %null.0 %null.0
}
top:
  switchjmp (1) X(0,0)<0;1,0> (top, top)
  ret (M1, 1)
//Platform: XE2
)";

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i)
    all += text;
  return all;
}

void expectPlacedWithin(const std::string &text) {
  auto lines = static_cast<unsigned>(std::ranges::count(text, '\n') + 1);
  for (const Diagnostic &found : diagnose("XE2", text)) {
    ASSERT_GE(found.line, 1U) << text;
    ASSERT_LE(found.line, lines) << text;
    ASSERT_GE(found.column, 1U) << text;
  }
}

} // namespace

TEST(VisaRecovery, SyntaxErrorsHideNothing) {
  EXPECT_EQ(
      summarise(diagnose(
          "PVC", prelude() +
                     "goto (1) nowhere\n"
                     "mov (8) D(0,0)<1 D(0,0)<1;1,0> /* on\n the next line */\n"
                     "add (8) F<1> D(0,0)<1;1,0> (~)F(0,0)<1;1,0>\n"
                     "{ jump }\n"
                     "mov (8) X<1> Y(0,0)<3;1,0>\n")),
      "23 visa-undefined-label\n24 visa-syntax\n26 visa-mixed-types\n26 "
      "visa-modifier\n27 visa-unknown-opcode\n"
      "28 visa-undeclared-name\n28 visa-undeclared-name\n28 visa-region\n");
}

TEST(VisaRecovery, UsesOfAFaultyDeclarationAreQuiet) {
  for (std::string fields : {"v_type=G type=int num_elts=8", "v_type=G type=d",
                             "v_type=G type=d num_elts=0", "v_type=?",
                             "v_type=G type=d num_elts=8 attrs={1}"}) {
    std::vector<Diagnostic> found = diagnose(
        "PVC",
        prelude() + ".decl X " + fields +
            "\n.decl Y v_type=G type=q num_elts=64 alias=<X, 0>\n"
            ".input X offset=1\nadd (32) F<1> X(0,0)<1;1,0> Y(0,0)<1;1,0>");
    ASSERT_EQ(found.size(), 1U) << fields << "\n" << summarise(found);
    EXPECT_EQ(found[0].line, 23U);
  }
}

TEST(VisaRecovery, WindowsFilesReadAlike) {
  std::string text = std::string(healthy) + "  frc (8) X<1> 0x1:d\n";
  std::string windows = "\xEF\xBB\xBF";
  for (char byte : text)
    windows += byte == '\n' ? "\r\n" : std::string(1, byte);
  EXPECT_EQ(summarise(diagnose("", text)), "26 visa-operand-type\n");
  EXPECT_EQ(summarise(diagnose("", windows)), "26 visa-operand-type\n");
}

TEST(VisaRecovery, DeepNestingIsRefusedOrCheap) {
  constexpr size_t depth = 100'000;
  for (const char *opening : {"(", "-", "1?1:"})
    EXPECT_EQ(summarise(diagnose("PVC", prelude() + ".kernel_attr SLMSize=" +
                                            repeated(opening, depth) + "1")),
              "23 visa-constant\n");
  EXPECT_EQ(
      summarise(diagnose(
          "PVC",
          prelude() +
              repeated("{ .decl D v_type=G type=d num_elts=1 alias=<D, 0>\n",
                       depth) +
              repeated("}", depth))),
      "");
}

TEST(VisaRecovery, StopsAtTheErrorLimit) {
  std::vector<Diagnostic> found =
      diagnose("PVC", prelude() + repeated("?\n", Parser::errorLimit + 5));
  ASSERT_EQ(found.size(), Parser::errorLimit + 1);
  EXPECT_EQ(found.back().rule, "visa-too-many-errors");
}

TEST(VisaRecovery, SurvivesEveryCut) {
  for (size_t length = 0; length < healthy.size(); ++length)
    expectPlacedWithin(std::string(healthy.substr(0, length)));
}

TEST(VisaRecovery, SurvivesRandomDamage) {
  const std::vector<std::string> pieces = {
      "",  "0",  "-1", "4294967296", "2147483647", "%null", "P",
      "T", "A",  "(",  ")",          "<",          "[",     ".",
      ":", "\"", "\n", "{",          "}",          "/*",    "\xFF"};
  std::seed_seq seed = {10};
  std::mt19937 random(seed);
  for (int round = 0; round < 5000; ++round) {
    std::string text(healthy);
    for (int edit = 0; edit < 3; ++edit) {
      size_t at = random() % text.size();
      size_t length = random() % 3;
      text.replace(at, length, pieces[random() % pieces.size()]);
    }
    expectPlacedWithin(text);
  }
}

TEST(VisaRecovery, SurvivesEveryOpcodeOnOthersOperands) {
  size_t first = healthy.find("  addr_add");
  for (const Opcode &opcode : opcodes())
    for (size_t start = first; healthy[start] == ' ';
         start = healthy.find('\n', start) + 1) {
      std::string text(healthy);
      size_t name = text.find_first_not_of(" (!P)", start);
      expectPlacedWithin(text.replace(
          name, text.find_first_of(" .", name) - name, opcode.name));
    }
}

} // namespace tileproof::visa
