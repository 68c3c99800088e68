// Chrome's trace-event format: a process for each group, a thread for each
// track and a complete event for each slice.

#include "Support/Wording.h"
#include "Trace/Export.h"
#include "Trace/RowWriter.h"
#include "Trace/Timeline.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace tileproof::trace {
namespace {

std::string quoted(const std::string &text) {
  return llvm::formatv("{0}", llvm::json::Value(text));
}

class ChromeWriter : public TimelineWriter {
public:
  explicit ChromeWriter(RowWriter &rows) : rows(rows) {}

  void beginGroup(unsigned group, const std::string &name) override {
    rows.write(process == 0 ? "\n" : ",\n",
               R"({"name":"process_name","ph":"M","pid":)", group,
               R"(,"args":{"name":)", quoted(name), "}}");
    process = group;
  }

  void addTrack(unsigned track, const std::string &name) override {
    std::string thread = cat(R"("pid":)", process, R"(,"tid":)", track);
    rows.write(",\n", R"({"name":"thread_name","ph":"M",)", thread,
               R"(,"args":{"name":)", quoted(name), "}}");
    sliceStarts[track] = cat(",\n", R"({"name":)", quoted(name),
                             R"(,"ph":"X",)", thread, R"(,"ts":)");
  }

  void addSlices(llvm::ArrayRef<Span> slices) override {
    for (const Span &slice : slices)
      rows.write(sliceStarts[slice.slot], slice.time.start, R"(,"dur":)",
                 slice.time.cycles(), "}");
  }

private:
  RowWriter &rows;
  unsigned process = 0;
  /// What each track's events have in common.
  std::array<std::string, trackCount> sliceStarts;
};

} // namespace

void exportChromeJson(const Summary &summary, llvm::raw_ostream &out) {
  RowWriter rows(out);
  rows.write(R"({"traceEvents":[)");
  ChromeWriter writer(rows);
  writeTimeline(summary, writer);
  rows.write("\n]}\n");
}

} // namespace tileproof::trace
