// The installed interface.

#include "Visa/Twins.h"

#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <sstream>

namespace tileproof::visa {

static constexpr std::string_view kernel =
    ".version 4.1\n"
    ".kernel k\n"
    ".decl X v_type=G type=d num_elts=8\n"
    "top:\n";

TEST(VisaLibrary, CountsErrorsButNotWarnings) {
  Verifier verifier("pvc");
  EXPECT_TRUE(verifier.run(std::string(kernel) + "mov (16) X<1> 0x0:d"));
  EXPECT_FALSE(verifier.hasErrors());
  EXPECT_FALSE(verifier.lastError());

  EXPECT_FALSE(
      verifier.run(std::string(kernel) +
                       "goto (1) end\nfrc (8) X<1> 0x0:d\nmov (16) X<1> 0x0:d",
                   "second"));
  EXPECT_TRUE(verifier.hasErrors());
  EXPECT_EQ(verifier.errorCount(), 2U);
  EXPECT_EQ(verifier.diagnostics().size(), 4U);
  Diagnostic last = verifier.lastError().value();
  EXPECT_EQ(last.rule, "visa-operand-type");
  EXPECT_EQ(last.file, "second");
  EXPECT_EQ(last.line, 6U);
  EXPECT_EQ(last.column, 9U);
  ASSERT_EQ(last.notes.size(), 1U);
  EXPECT_EQ(last.notes[0].line, 3U);
}

TEST(VisaLibrary, VerifiesAnInstructionInTheLastKernel) {
  Verifier verifier("PVC");
  EXPECT_TRUE(verifier.verifyInstruction("mov (1) %cr0<1> 0x0:ud"));
  ASSERT_TRUE(verifier.run(kernel));
  EXPECT_TRUE(verifier.verifyInstruction("mov (8) X<1> 0x0:d"));
  EXPECT_TRUE(verifier.verifyInstruction("goto (1) top\n"));
  EXPECT_FALSE(verifier.verifyInstruction("goto (1) end"));
  EXPECT_FALSE(verifier.verifyInstruction("barrier\nbarrier"));
  EXPECT_FALSE(verifier.verifyInstruction(""));
  EXPECT_TRUE(verifier.verifyInstruction("barrier"));
  EXPECT_EQ(summarise(verifier.diagnostics()),
            "7 visa-undefined-label\n9 visa-syntax\n10 visa-syntax\n");
}

TEST(VisaLibrary, WritesTheReport) {
  Verifier verifier("PVC");
  verifier.run(kernel, "k.visaasm");
  verifier.verifyInstruction("lzd (8) X<1> 0x1:ud");
  std::ostringstream report;
  verifier.writeReport(report);
  EXPECT_EQ(report.str(), "k.visaasm:5:9: error: the destination of lzd must "
                          "be ud, but 'X' is d [visa-operand-type]\n"
                          "lzd (8) X<1> 0x1:ud\n"
                          "        ^\n"
                          "k.visaasm:3:7: note: 'X' is declared here\n"
                          ".decl X v_type=G type=d num_elts=8\n"
                          "      ^\n");

  std::string path = testing::TempDir() + "visa-report.txt";
  ASSERT_TRUE(verifier.writeReport(path));
  std::ostringstream written;
  written << std::ifstream(path).rdbuf();
  EXPECT_EQ(written.str(), report.str());
  EXPECT_FALSE(verifier.writeReport(path + "/inside-a-file"));
  std::filesystem::remove(path);
}

TEST(VisaLibrary, TakesEveryNameOfAPlatform) {
  for (const auto &[name, first] :
       std::initializer_list<std::pair<std::string, std::string>>{
           {"gen8", "BDW"},          {"Gen8LP", "CHV"},
           {"gen9", "SKL"},          {"bxt", "BXT"},
           {"icl", "ICLLP"},         {"gen11", "ICLLP"},
           {"gen11lp", "ICLLP"},     {"dg1", "TGLLP"},
           {"gen12lp", "TGLLP"},     {"adl", "TGLLP"},
           {"XEHP_SDV", "XeHP_SDV"}, {"dg2", "DG2"},
           {"mtl", "MTL"},           {"arl", "ARL"},
           {"pvc", "PVC"},           {"pvcxt", "PVCXT"},
           {"lnl", "XE2"},           {"ptl", "XE3"},
           {"cri", "XE3P_CRI"},      {"nvl", "NVL"}}) {
    std::vector<Diagnostic> found =
        diagnose(name, std::string(kernel) + ".kernel_attr NumGRF=1");
    ASSERT_EQ(found.size(), 1U);
    EXPECT_TRUE(found[0].message.ends_with(" on " + first + ", but is 1"))
        << found[0].message;
  }
}

TEST(VisaLibrary, SaysWhyItCannotCheck) {
  for (const auto &[platform, text, why] : std::initializer_list<
           std::tuple<const char *, std::string, const char *>>{
           {"", std::string(kernel), "no '//Platform:' comment"},
           {"BMG", std::string(kernel), "'BMG' is not a platform"},
           {"", std::string(kernel) + "//Platform: Z",
            "line 5 names the unknown platform 'Z'"},
           {"PVC", "CISA\x04\x01", "binary"},
           {"PVC", std::string("\xFF\xFE.\0v\0", 6), "zero bytes"}}) {
    std::vector<Diagnostic> found = diagnose(platform, text);
    ASSERT_EQ(summarise(found), "0 visa-uncheckable\n");
    EXPECT_NE(found[0].message.find(why), std::string::npos)
        << found[0].message;
  }
}

} // namespace tileproof::visa
