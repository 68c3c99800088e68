// A file that grows as objects come, and is a whole array at every moment.

#ifndef TILEPROOF_DRIVER_DATA_DUMPFILE_H
#define TILEPROOF_DRIVER_DATA_DUMPFILE_H

#include "Driver/Data/Taps.h"
#include "tileproof/Data.h"

namespace tileproof::data {

class DumpFile final : public Listener {
public:
  /// Touches nothing yet.
  DumpFile(Holder holder, std::string path)
      : holder(std::move(holder)), path(std::move(path)) {}
  DumpFile(const DumpFile &) = delete;
  ~DumpFile() override;

  /// Starts the file anew. While another Device of this process has it, it gets
  /// a number before its ending.
  llvm::Error open();
  /// For a fifo.
  void take(std::span<const std::byte> bytes) override;
  /// For a buffer or an argument.
  void replace(std::span<const std::byte> bytes);
  /// Writes all whole objects, and tells of any write that has failed.
  llvm::Error flush();

  Dump describe() const { return {holder.label, path, held().shape}; }

  const Holder holder;

private:
  ArrayType held() const;
  std::string header() const;
  void writePending();

  std::string path;
  /// Its whole path, once it is open.
  std::string claimed;
  std::optional<llvm::raw_fd_ostream> out;
  std::vector<std::byte> pending;
  uint64_t writtenBytes = 0;
  uint64_t writes = 0;
};

} // namespace tileproof::data

#endif
