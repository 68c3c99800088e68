// Which device and sequence of the design each of XRT's kernels stands for.

#ifndef TILEPROOF_HOST_XRT_KERNELS_H
#define TILEPROOF_HOST_XRT_KERNELS_H

#include "Driver/Pipeline.h"
#include "Host/XrtLibrary/Npu.h"

namespace tileproof::npu {

constexpr const char *usualKernelName = "MLIR_AIE";

/// The pipeline must outlive it, and must have accepted the design.
class KernelTable {
public:
  /// Each of `named` is NAME or NAME=DEVICE.
  static llvm::Expected<KernelTable> create(Pipeline &pipeline,
                                            llvm::ArrayRef<std::string> named);

  /// A real xclbin gives its id and its kernels' names. The design stands for a
  /// missing one.
  llvm::Expected<Xclbin> readXclbin(std::string_view contents) const;
  /// "DEVICE:SEQUENCE", or "DEVICE" for its only sequence.
  llvm::Expected<Kernel> findSequence(llvm::StringRef name) const;

  /// Null if the device has none.
  aie::RuntimeSequenceOp sequenceOf(const Kernel &kernel) const;
  /// Whether its device has one sequence, which no value of the host's changes.
  bool hasOneForm(const Kernel &kernel) const;
  const TargetModel &target() const;

private:
  explicit KernelTable(Pipeline &pipeline);

  aie::DeviceOp deviceNamed(llvm::StringRef name) const;
  /// It is at `place` among `count` kernels.
  llvm::Expected<Kernel> describe(const std::string &name, size_t place,
                                  size_t count) const;
  size_t argumentsOf(const Kernel &kernel) const;

  Pipeline *pipeline;
  llvm::SmallVector<aie::DeviceOp> devices;
  /// Those that a host could start, and have a sequence.
  llvm::SmallVector<aie::DeviceOp> entries;
  /// The one that `run` would take; may be null.
  aie::DeviceOp usual;
  /// Of the xclbin that is stood in for.
  std::vector<std::string> names;
  std::map<std::string, aie::DeviceOp> chosen;
};

} // namespace tileproof::npu

#endif
