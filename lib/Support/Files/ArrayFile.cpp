// Brings the elements of an argument file into the array's order, and saves
// them again.

#include "Support/Files/ArrayFile.h"

#include "Support/Files/InputFile.h"
#include "Support/Files/NpyHeader.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

#include <algorithm>
#include <cstring>

namespace tileproof {
namespace {

/// Four bytes at the start could be data by chance, but not with those of the
/// record that ends the archive.
bool isZip(llvm::StringRef contents) {
  constexpr size_t lastRecordBytes = 22;
  return contents.starts_with("PK\x03\x04") &&
         contents.take_back(lastRecordBytes).starts_with("PK\x05\x06");
}

void swapBytes(std::span<std::byte> elements, const ArrayType &type) {
  size_t size = type.elementBytes / (type.kind == ElementKind::Complex ? 2 : 1);
  for (size_t at = 0; at < elements.size(); at += size)
    std::ranges::reverse(elements.subspan(at, size));
}

void copyToRowMajor(std::span<const std::byte> columnMajor,
                    const ArrayType &type, char *rowMajor) {
  struct Axis {
    uint64_t size;
    uint64_t stride;
    uint64_t index = 0;
  };
  std::vector<Axis> axes;
  uint64_t stride = type.elementBytes;
  for (uint64_t size : type.shape) {
    if (size > 1)
      axes.push_back({size, stride});
    stride *= size;
  }
  std::ranges::reverse(axes);

  size_t from = 0;
  for (size_t to = 0; to < columnMajor.size(); to += type.elementBytes) {
    std::memcpy(rowMajor + to, &columnMajor[from], type.elementBytes);
    for (Axis &axis : axes) {
      from += axis.stride;
      if (++axis.index < axis.size)
        break;
      from -= axis.size * axis.stride;
      axis.index = 0;
    }
  }
}

/// Says how `held` bytes differ from those that `type` needs.
std::string explainSize(const ArrayType &type, uint64_t held) {
  uint64_t needed = type.byteCount();
  if (needed == UINT64_MAX)
    return cat("its header is damaged: ", describe(type), " is too large");
  if (held < needed)
    return cat("it is cut short: ", describe(type), " needs ",
               counted(needed, "byte"), ", and it holds ", held);
  return cat("it has ", counted(held - needed, "byte"), " after its ",
             describe(type), "; save one array to a file");
}

} // namespace

ArrayFile::ArrayFile(std::unique_ptr<llvm::WritableMemoryBuffer> buffer,
                     size_t offset, std::optional<ArrayType> type)
    : contents(std::move(buffer)),
      elements(std::as_writable_bytes(std::span(
          contents->getBufferStart() + offset, contents->getBufferEnd()))),
      arrayType(std::move(type)) {}

llvm::Expected<ArrayFile> ArrayFile::read(const std::string &path) {
  auto contents = readInput(path);
  if (!contents)
    return contents.takeError();
  llvm::StringRef text = (*contents)->getMemBufferRef().getBuffer();
  if (isZip(text) || llvm::StringRef(path).ends_with_insensitive(".npz"))
    return cannotRead(path, "it is a .npz archive; save each of its arrays "
                            "with numpy.save");
  if (isNpyName(path) || text.starts_with(npyMagic))
    return fromNpy(path, std::move(*contents));
  if (std::optional<llvm::StringRef> format = otherFormatOf(path))
    return cannotRead(path, cat("its name says that it is ", *format,
                                "; give a .npy file, as from numpy.save, or "
                                "raw bytes in a .bin file"));
  return ArrayFile(std::move(*contents), 0, std::nullopt);
}

llvm::Expected<ArrayFile>
ArrayFile::fromNpy(const std::string &path,
                   std::unique_ptr<llvm::WritableMemoryBuffer> contents) {
  auto header = parseNpyHeader(contents->getMemBufferRef().getBuffer());
  if (!header)
    return cannotRead(path, toString(header.takeError()));
  const ArrayType &type = header->type;
  ArrayFile file(std::move(contents), header->dataOffset, type);
  size_t size = file.bytes().size();
  if (size != type.byteCount())
    return cannotRead(path, explainSize(type, size));

  if (header->fortranOrder) {
    auto rowMajor = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(size);
    if (!rowMajor)
      return cannotRead(path, "there is not enough memory to transpose it");
    copyToRowMajor(file.bytes(), type, rowMajor->getBufferStart());
    file = ArrayFile(std::move(rowMajor), 0, type);
  }
  if (header->bigEndian)
    swapBytes(file.bytes(), type);
  return file;
}

std::string ArrayFile::description() const {
  return arrayType ? describe(*arrayType)
                   : counted(elements.size(), "raw byte");
}

bool isNpyName(llvm::StringRef path) {
  return path.ends_with_insensitive(".npy");
}

std::optional<llvm::StringRef> otherFormatOf(llvm::StringRef path) {
  llvm::StringRef format =
      llvm::StringSwitch<llvm::StringRef>(
          llvm::sys::path::extension(path).lower())
          .Cases({".csv", ".tsv", ".txt", ".json", ".hex"}, "text")
          .Cases({".npz", ".zip", ".gz", ".bz2", ".xz", ".zst"}, "an archive")
          .Cases({".pt", ".pth", ".pkl", ".safetensors", ".h5", ".mat"},
                 "in another program's format")
          .Cases({".png", ".jpg", ".jpeg", ".bmp", ".pgm", ".ppm"}, "an image")
          .Default("");
  return format.empty() ? std::nullopt : std::optional(format);
}

Output arrayOutput(std::string path, ArrayType type,
                   std::span<const std::byte> bytes) {
  if (type.byteCount() != bytes.size()) {
    if (bytes.size() % type.elementBytes != 0)
      type = {ElementKind::Unsigned, 1};
    type.shape = {bytes.size() / type.elementBytes};
  }
  std::string header = isNpyName(path) ? printNpyHeader(type) : "";
  return {std::move(path),
          [header = std::move(header), bytes](llvm::raw_ostream &out) {
            out << header;
            out.write(reinterpret_cast<const char *>(bytes.data()),
                      bytes.size());
          }};
}

} // namespace tileproof
