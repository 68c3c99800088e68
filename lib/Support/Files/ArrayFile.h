// The files that hold a run's arguments: .npy, or raw bytes.

#ifndef TILEPROOF_SUPPORT_FILES_ARRAYFILE_H
#define TILEPROOF_SUPPORT_FILES_ARRAYFILE_H

#include "Support/Files/ArrayType.h"
#include "Support/Files/OutputFiles.h"

#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <optional>
#include <span>

namespace tileproof {

class ArrayFile {
public:
  /// Reads a file, or standard input for "-". What starts as a .npy file does
  /// is one, whatever its name.
  static llvm::Expected<ArrayFile> read(const std::string &path);
  /// Takes `contents` as a .npy file, whatever `path` ends in.
  static llvm::Expected<ArrayFile>
  fromNpy(const std::string &path,
          std::unique_ptr<llvm::WritableMemoryBuffer> contents);

  /// Nothing for raw bytes.
  const std::optional<ArrayType> &type() const { return arrayType; }
  /// The elements, little-endian and row-major. They may be changed in place,
  /// which leaves the file alone, and they stay put when this object moves.
  std::span<std::byte> bytes() const { return elements; }
  /// "int32[64, 64]", or "4096 raw bytes".
  std::string description() const;

private:
  ArrayFile(std::unique_ptr<llvm::WritableMemoryBuffer> buffer, size_t offset,
            std::optional<ArrayType> type);

  std::unique_ptr<llvm::WritableMemoryBuffer> contents;
  std::span<std::byte> elements;
  std::optional<ArrayType> arrayType;
};

/// Whether the name ends in ".npy", in any letter case.
bool isNpyName(llvm::StringRef path);

/// What a name promises that is neither .npy nor raw bytes: "text" for .csv.
std::optional<llvm::StringRef> otherFormatOf(llvm::StringRef path);

/// What `writeOutputs` needs to save `bytes`, which must live until then. If
/// `type` is of another size, the array is saved flat: in elements of that
/// type where they come out even, and else in bytes.
Output arrayOutput(std::string path, ArrayType type,
                   std::span<const std::byte> bytes);

} // namespace tileproof

#endif
