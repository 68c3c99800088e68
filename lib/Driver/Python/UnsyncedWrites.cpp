// Reports the transfers that meet bytes which a script has written into a
// tensor and not synced.

#include "Driver/Answers.h"
#include "Driver/LoadedDesign.h"
#include "Driver/Python/Handle.h"
#include "Sim/Array.h"
#include "Support/Wording.h"

namespace tileproof::python {
namespace {

class UnsyncedWrites final : public Observer {
public:
  UnsyncedWrites(std::map<uint32_t, std::string> &marks, FindingList &found)
      : marks(marks), found(found) {}

  void transferBegan(const Channel &channel) override {
    if (marks.empty() || channel.port.tile.row != 0 || channel.takesTrace())
      return;
    const BufferDescriptor &descriptor = channel.current();
    auto number = HostAddress::argumentOf(descriptor.address);
    auto marked = number ? marks.find(*number) : marks.end();
    if (marked == marks.end() || descriptor.addressOpen)
      return;
    llvm::StringRef bytes = marked->second;
    size_t byte = llvm::StringRef::npos;
    forEachRun(
        descriptor.pattern, 0, descriptor.length,
        [&](uint64_t offset, uint64_t words, uint64_t) {
          size_t first =
              HostAddress::offsetOf(descriptor.address) + (offset * wordBytes);
          byte = std::min(
              byte,
              bytes.take_front(first + (words * wordBytes)).find('\1', first));
        });
    if (byte == llvm::StringRef::npos)
      return;
    std::string place = cat("byte ", byte, " of argument ", marked->first);
    marks.erase(marked);
    found
        .add(Rule::SyncMissing, descriptor.at,
             channel.sink ? cat("the script has written ", place,
                                " with no sync, so its cache may later put "
                                "that on top of this transfer's result")
                          : cat("this transfer reads ", place,
                                ", which the script has written with no sync, "
                                "so it may get the old contents"))
        .note({},
              "IRON does not see a write through .data or .numpy(); assign "
              "to the tensor itself, or call .to(\"cpu\") before the write");
  }

private:
  std::map<uint32_t, std::string> &marks;
  FindingList &found;
};

} // namespace

void watchUnsyncedWrites(Handle &handle) {
  LoadedDesign &loaded = handle.device->internal();
  orThrow(loaded.observe(
      std::make_unique<UnsyncedWrites>(handle.unsynced, loaded.ofHost)));
}

llvm::json::Value markUnsynced(const Call &call) {
  call.handle.unsynced[call.get<unsigned>("argument")] = call.text();
  return nullptr;
}

} // namespace tileproof::python
