// What passes between `tileproof xrt` and the program's process.

#ifndef TILEPROOF_HOST_XRT_HANDOVER_H
#define TILEPROOF_HOST_XRT_HANDOVER_H

#include "tileproof/SavedOptions.h"

#include "llvm/Support/Error.h"

namespace tileproof::npu {

/// Each path leads to a file in the command's memory, so that none can be left
/// on disk.
struct Handover {
  /// The variable that has the path of its JSON.
  static constexpr const char *variable = "TILEPROOF_XRT";

  /// The letters that the program's processes add to the file `results`.
  /// The last two stand for a context's comparisons with --expect.
  enum class Result : char {
    Faulty = 'f',
    Undecided = 'u',
    Unusable = '!',
    BeginsComparing = '(',
    EndsComparing = ')'
  };

  std::string json() const;
  static llvm::Expected<Handover> fromJson(llvm::StringRef text);

  SavedOptions options;
  /// The working folder, from which the options name their files.
  std::string folder;
  std::string designName;
  std::string design;
  std::string results;
  /// Of the xclbin that is stood in for; each is NAME or NAME=DEVICE.
  std::vector<std::string> kernels;
};

/// What stands in for a missing xclbin or ELF, and for missing instructions.
/// These are both whole words and lines of hexadecimal, as programs read them
/// either way. `sequence` counts all the design's from 1; 0 is the usual one.
std::string standInContents(uint8_t sequence = 0);
/// The sequence, if these bytes are a stand-in's in either form.
std::optional<uint8_t> readStandIn(std::string_view bytes);

} // namespace tileproof::npu

#endif
