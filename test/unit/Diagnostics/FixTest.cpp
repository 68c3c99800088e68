// One fix, in each format.

#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/SarifReport.h"
#include "Diagnostics/Render/TextReport.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

namespace tileproof {
namespace {

SourceText sourceOf(llvm::StringRef text) {
  return {"a.mlir", llvm::MemoryBuffer::getMemBufferCopy(text)};
}

FindingList reportOf(std::vector<Edit> edits) {
  FindingList report;
  report.add(Rule::WaitCycle, Position{1, 1}, "stuck at {}")
      .fix("cure it", std::move(edits));
  return report;
}

/// What the text report has after the finding's own three lines.
std::string shown(llvm::StringRef text, std::vector<Edit> edits) {
  std::string printed;
  llvm::raw_string_ostream out(printed);
  printText(out, sourceOf(text), reportOf(std::move(edits)));
  return printed.substr(printed.find("^\n") + 2);
}

std::string compact(const std::string &json) {
  return llvm::formatv("{0}", llvm::cantFail(llvm::json::parse(json)));
}

TEST(Fix, ShowsALineBeforeAndAfter) {
  EXPECT_EQ(shown("\xEF\xBB\xBF"
                  "fifo(2, 2)\r\nend\r\n",
                  {{{1, 9}, {1, 10}, "16"}, {{1, 6}, {1, 7}, "4"}}),
            "a.mlir:1:6: fix: cure it\n-fifo(2, 2)\n+fifo(4, 16)\n");
}

TEST(Fix, MovesALine) {
  EXPECT_EQ(shown("wait\nsend\nend",
                  {{{3, 1}, {3, 1}, "wait\n"}, {{1, 1}, {2, 1}, ""}}),
            "a.mlir:1:1: fix: cure it\n-wait\n"
            "a.mlir:3:1: fix: and also change this\n+wait\n");
}

TEST(Fix, InsertionsAtOnePlaceKeepTheirOrder) {
  EXPECT_EQ(shown("f()", {{{1, 3}, {1, 3}, "b"}, {{1, 3}, {1, 3}, "a"}}),
            "a.mlir:1:3: fix: cure it\n-f()\n+f(ba)\n");
}

TEST(Fix, WithoutEditsIsANote) {
  EXPECT_EQ(shown("f()", {}), "a.mlir: note: cure it\n");
}

TEST(Fix, JsonCountsBytes) {
  std::string printed;
  llvm::raw_string_ostream out(printed);
  printJson(out, FileReport{"a.mlir", reportOf({{{1, 6}, {2, 1}, "{4}"}})});
  EXPECT_PRED_FORMAT2(
      testing::IsSubstring,
      R"("fixes":[{"edits":[{"column":6,"end_column":1,"end_line":2,"line":1,)"
      R"("text":"{4}"}],"message":"cure it"}])",
      compact(printed));
}

TEST(Fix, SarifCountsCharacters) {
  SarifLog log;
  log.add(sourceOf("\"\xC3\xA9\" 2"), reportOf({{{1, 6}, {1, 7}, "{4}"}}));
  std::string printed;
  llvm::raw_string_ostream out(printed);
  std::move(log).print(out, "1.0");
  EXPECT_PRED_FORMAT2(
      testing::IsSubstring,
      R"("fixes":[{"artifactChanges":[{"artifactLocation":{"uri":"a.mlir"},)"
      R"("replacements":[{"deletedRegion":{"endColumn":6,"endLine":1,)"
      R"("startColumn":5,"startLine":1},"insertedContent":{"text":"{4}"}}]}],)"
      R"("description":{"text":"cure it"}}])",
      compact(printed));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "stuck at {{}}", printed);
}

} // namespace
} // namespace tileproof
