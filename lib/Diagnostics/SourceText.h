// A user's text file, as findings quote it.

#ifndef TILEPROOF_DIAGNOSTICS_SOURCETEXT_H
#define TILEPROOF_DIAGNOSTICS_SOURCETEXT_H

#include "Support/Position.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>
#include <vector>

namespace tileproof {

class SourceText {
public:
  /// Reads a file, or standard input for "-". Refuses one past `maxBytes`.
  static llvm::Expected<SourceText> load(const std::string &path);
  SourceText(std::string name, std::unique_ptr<llvm::MemoryBuffer> contents);

  /// The name that findings give.
  const std::string &name() const { return fileName; }
  /// The contents without a byte-order mark. A zero byte follows them.
  llvm::StringRef text() const;
  /// The line with this number, without its ending; empty if there is none.
  llvm::StringRef line(uint32_t number) const;
  /// The index into `text` of a place, or of the nearest that exists.
  size_t offsetOf(Position at) const;
  Position positionAt(size_t offset) const;

  static constexpr uint64_t maxBytes = uint64_t{256} << 20;

private:
  const std::vector<llvm::StringRef> &allLines() const;

  std::string fileName;
  std::unique_ptr<llvm::MemoryBuffer> contents;
  /// Filled when the first line is asked for.
  mutable std::vector<llvm::StringRef> lines;
};

} // namespace tileproof

#endif
