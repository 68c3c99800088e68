#include "Progress.h"

#include "llvm/Support/raw_ostream.h"

namespace tileproof {
namespace {

constexpr std::chrono::milliseconds firstDelay{500};
constexpr std::chrono::milliseconds interval{100};
constexpr const char *clearLine = "\r\x1b[K";

} // namespace

Progress::Progress()
    : onTerminal(llvm::errs().is_displayed()), start(Clock::now()),
      due(start + firstDelay) {}

Progress::~Progress() {
  if (shown)
    llvm::errs() << clearLine;
}

void Progress::update(double share) {
  if (!onTerminal || Clock::now() < due)
    return;
  due = Clock::now() + interval;
  shown = true;
  llvm::errs() << clearLine << "running: " << static_cast<int>(share * 100)
               << "% of the sequence after "
               << (Clock::now() - start) / std::chrono::seconds(1) << " s";
}

} // namespace tileproof
