#include "Exec/Native/PostponedCalls.h"

#include "Exec/Native/Linker.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace tileproof {
namespace {

/// A longer series keeps more broadcasts than the caches hold.
constexpr size_t callsInSeries = 4;
/// A core may make any number of calls between two requests.
constexpr size_t mostCallsInSeries = 256;

} // namespace

bool PostponedCalls::areEnough() const {
  return collected.calls.size() >= callsInSeries;
}

bool PostponedCalls::areTooMany() const {
  return collected.calls.size() >= mostCallsInSeries;
}

void PostponedCalls::add(const FunctionSite &function,
                         const uint64_t *arguments, int place,
                         llvm::ArrayRef<const std::byte *> used,
                         const PendingCopies &copies) {
  isEmpty = false;
  collected.calls.push_back(
      {function.postponed, place,
       static_cast<uint32_t>(collected.arguments.size())});
  collected.arguments.append(arguments, arguments + function.allArguments);
  for (const std::byte *buffer : used)
    if (!use(buffer))
      buffers.push_back(buffer);
  copies.addOwnersTo(collectedSources);
}

void PostponedCalls::prepare() {
  pool.finish(*this);
  // Moving leaves those that were collected empty.
  prepared = std::move(collected);
  preparedSources = std::move(collectedSources);
}

void PostponedCalls::makeCalls() {
  for (const Call &call : prepared.calls) {
    registers.place = call.place;
    callCompiled(call.function, prepared.arguments.data() + call.firstArgument);
  }
  prepared.calls.clear();
}

void PostponedCalls::compute(SpareFiber &spare) {
  if (prepared.calls.empty())
    return;
  if (const char *crash = spare.run([&] { makeCalls(); }))
    llvm::report_fatal_error(
        llvm::Twine("a kernel crashed in a call that was postponed: ") + crash +
        "; --unchecked postpones none, and names the core and the line");
}

void PostponedCalls::begin() {
  if (collected.calls.empty())
    return;
  prepare();
  pool.add(*this);
}

void PostponedCalls::finish() {
  if (isEmpty)
    return;
  begin();
  pool.finish(*this);
  preparedSources.clear();
  buffers.clear();
  isEmpty = true;
}

} // namespace tileproof
