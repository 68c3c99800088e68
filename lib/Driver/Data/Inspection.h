// All that a Device has been asked to show of its data. A Device that has been
// asked for nothing has none of this.

#ifndef TILEPROOF_DRIVER_DATA_INSPECTION_H
#define TILEPROOF_DRIVER_DATA_INSPECTION_H

#include "Driver/Data/CoverageFile.h"
#include "Driver/Data/DumpFile.h"
#include "Driver/Data/Expectation.h"
#include "tileproof/Device.h"

namespace tileproof {
class NativeCores;
} // namespace tileproof

namespace tileproof::data {

class Inspection {
public:
  static bool isWanted(const LoadOptions &options);

  /// Checks the names and reads the expected arrays, but writes nothing.
  static llvm::Expected<std::unique_ptr<Inspection>>
  create(const Design &design, const Kernels &kernels, NativeCores &cores,
         const LoadOptions &options);

  /// For the array, before it is set up. The first call starts the dumps.
  llvm::Expected<Observers> start();
  /// Each call of `Device::dispatch` comes to these three. The second is before
  /// the explanation of a hang changes the array.
  void beginCall();
  void save(const HostBuffers &buffers);
  llvm::Error endCall(bool hasFinished);

  /// An empty path ends the comparison.
  llvm::Error expect(const std::string &name, const std::string &path);
  /// Ends them all.
  void finish();
  /// Without its text.
  llvm::Expected<Origin> origin(llvm::StringRef element,
                                std::vector<Note> &steps) const;
  std::vector<Dump> dumps() const;

  std::vector<Finding> findings;
  std::vector<ArrayComparison> comparisons;

private:
  struct Open {
    std::unique_ptr<Expectation> expectation;
    /// Indexes `comparisons`.
    size_t index;
    /// Only the first call that differs is told of.
    bool hasDiffered = false;
  };

  Inspection(const Design &design, const Kernels &kernels, NativeCores &cores,
             const LoadOptions &options);

  llvm::Error addDump(const Holder &holder, const std::string &path);
  llvm::Error addDumps();
  llvm::Error needHistory();
  bool isInCall(const Holder &holder) const;
  std::span<const std::byte> contentsOf(const Holder &holder) const;
  llvm::Error compareAll(bool hasFinished);
  void close(Open &each);

  const Design &design;
  NativeCores &cores;
  const LoadOptions &options;
  Catalog catalog;
  Taps taps;
  std::optional<History> history;
  std::deque<DumpFile> files;
  std::vector<Open> open;
  std::optional<CoverageFile> coverage;
  /// The sizes of the buffers that the last call was given.
  std::map<uint32_t, uint64_t> givenBytes;
  /// Why a file could not be written; empty if all could.
  std::string failure;
  bool hasStarted = false;
  bool hasStopped = false;
};

} // namespace tileproof::data

#endif
