// The words of a trace buffer, however the host saved them. Finding packets in
// them is left to Capture.h.

#ifndef TILEPROOF_TRACE_CAPTUREFILE_H
#define TILEPROOF_TRACE_CAPTUREFILE_H

#include "Support/Files/ArrayFile.h"

#include "llvm/Support/Endian.h"

#include <vector>

namespace tileproof::trace {

using Word = llvm::support::ulittle32_t;

class CaptureFile {
public:
  /// Reads hexadecimal text, a .npy file or raw bytes, whatever the name.
  static llvm::Expected<CaptureFile> read(const std::string &path);
  explicit CaptureFile(llvm::ArrayRef<uint32_t> words);

  /// They stay put when this object moves.
  llvm::ArrayRef<Word> words() const { return view; }
  /// Where a word is in the file: "line 9" or "byte 32".
  std::string place(size_t word) const;
  /// Why the words end before a text does; empty if they do not.
  const std::string &textFault() const { return fault; }

  /// Words are numbered in 32 bits.
  static constexpr uint64_t maxBytes = uint64_t{4} << 30;

private:
  CaptureFile() = default;
  void readText(llvm::StringRef text);
  void readBytes(std::span<const std::byte> bytes);
  void readArray(ArrayFile file);

  llvm::ArrayRef<Word> view;
  /// The words are in one of these three.
  std::vector<Word> converted;
  std::unique_ptr<llvm::MemoryBuffer> raw;
  std::optional<ArrayFile> array;

  /// For text, the line of each word.
  std::vector<uint32_t> lines;
  /// For other files, the place of word 0 and the distance to the next.
  size_t firstByte = 0;
  size_t stride = sizeof(Word);
  std::string fault;
};

} // namespace tileproof::trace

#endif
