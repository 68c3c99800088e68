// A trace capture in any of its forms, through the summary and every export.

#include "Fuzz.h"

#include "Trace/Export.h"
#include "Trace/SummaryReport.h"

namespace tileproof {

using namespace trace;

/// A design's names for the units that the seeds hold.
static Setup namedUnits() {
  UnitSetup core = {{{0, 2}, UnitKind::Core}, 1, /*resetsTimer=*/true};
  core.slots = {{{"INSTR_EVENT_0"},
                 {"INSTR_EVENT_1"},
                 {"INSTR_VECTOR"},
                 {"LOCK_STALL"},
                 {"PORT_RUNNING_0", "S2MM 0, @in"},
                 {"STREAM_STALL"},
                 {"ACTIVE"}}};
  core.kernels = {"scale"};
  UnitSetup memory = {{{0, 2}, UnitKind::Mem}, 2};
  memory.slots = {{{"DMA_MM2S_0_START_TASK"}, {"DMA_S2MM_0_STALLED_LOCK"}}};
  return {core, memory};
}

static void present(const std::string &path, const CaptureOptions &options) {
  llvm::Expected<CaptureFile> file = CaptureFile::read(path);
  if (!file)
    return llvm::consumeError(file.takeError());
  llvm::Expected<Capture> capture = Capture::open(std::move(*file), options);
  if (!capture)
    return llvm::consumeError(capture.takeError());
  Summary summary = summarize(*capture);
  for (auto *print :
       {printSummaryText, printSummaryJson, exportChromeJson, exportPerfetto})
    print(summary, llvm::nulls());
  for (auto *print : {exportSpanCsv, exportPcCsv, exportExecutionCsv})
    print(*capture, llvm::nulls());
}

void fuzz(llvm::StringRef bytes) {
  // The size chooses the options, so that an input stays a plain capture.
  present(fileOf(bytes),
          {.setup = bytes.size() % 2 == 0 ? namedUnits() : Setup(),
           .run = bytes.size() % 7 == 0 ? 2U : 1U});
}

} // namespace tileproof
