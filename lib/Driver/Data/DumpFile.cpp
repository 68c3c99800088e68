#include "Driver/Data/DumpFile.h"

#include "Support/Files/ArrayFile.h"
#include "Support/Files/NpyHeader.h"
#include "Support/Wording.h"

#include "llvm/Support/Path.h"

#include <mutex>

#include <unistd.h>

namespace tileproof::data {
namespace {

/// So many writes are made at once, however small. Later ones wait for so many
/// bytes, as small objects would cost more in system calls than in simulation.
constexpr uint64_t promptWrites = 1024;
constexpr size_t batchBytes = 4096;

/// The files that are open in this process.
struct Claims {
  std::mutex mutex;
  std::set<std::string> paths;
};

Claims &claims() {
  // A Device may outlive the statics.
  static auto *all = new Claims;
  return *all;
}

} // namespace

DumpFile::~DumpFile() {
  llvm::consumeError(flush());
  std::scoped_lock lock(claims().mutex);
  claims().paths.erase(claimed);
}

ArrayType DumpFile::held() const {
  ArrayType type = holder.type;
  if (holder.kind == Holder::Fifo)
    type.shape.insert(type.shape.begin(), writtenBytes / type.byteCount());
  else if (writtenBytes != type.byteCount() || type.shape.empty())
    type.shape = {writtenBytes / type.elementBytes};
  return type;
}

/// Of one length, whatever the file comes to hold.
std::string DumpFile::header() const {
  if (!isNpyName(path))
    return "";
  ArrayType largest = holder.type;
  largest.shape.push_back(UINT64_MAX);
  return printNpyHeader(held(), printNpyHeader(largest).size());
}

llvm::Error DumpFile::open() {
  {
    std::scoped_lock lock(claims().mutex);
    std::string given = path;
    llvm::StringRef ending = llvm::sys::path::extension(given);
    for (unsigned number = 2; claimed.empty(); ++number) {
      llvm::SmallString<256> whole(path);
      std::ignore = llvm::sys::fs::make_absolute(whole);
      if (claims().paths.emplace(whole).second)
        claimed = whole.str();
      else
        path = cat(llvm::StringRef(given).drop_back(ending.size()), ".", number,
                   ending);
    }
  }
  std::error_code error;
  out.emplace(path, error);
  if (error) {
    out.reset();
    return llvm::createStringError(
        cat("cannot write '", path, "': ", error.message()));
  }
  out->SetUnbuffered();
  *out << header();
  return flush();
}

void DumpFile::writePending() {
  size_t whole = pending.size() - pending.size() % holder.type.byteCount();
  if (whole == 0 || !out || out->has_error())
    return;
  out->write(reinterpret_cast<const char *>(pending.data()), whole);
  pending.erase(pending.begin(),
                pending.begin() + static_cast<ptrdiff_t>(whole));
  if (out->has_error())
    return;
  writtenBytes += whole;
  ++writes;
  if (std::string text = header(); !text.empty())
    out->pwrite(text.data(), text.size(), 0);
}

void DumpFile::take(std::span<const std::byte> bytes) {
  if (!out || out->has_error())
    return;
  pending.insert(pending.end(), bytes.begin(), bytes.end());
  if (writes < promptWrites || pending.size() >= batchBytes)
    writePending();
}

void DumpFile::replace(std::span<const std::byte> bytes) {
  if (!out)
    return;
  writtenBytes = bytes.size() - bytes.size() % holder.type.elementBytes;
  out->seek(0);
  *out << header();
  out->write(reinterpret_cast<const char *>(bytes.data()), writtenBytes);
  std::ignore = ::truncate(claimed.c_str(), static_cast<off_t>(out->tell()));
}

llvm::Error DumpFile::flush() {
  if (!pending.empty())
    writePending();
  if (!out || !out->has_error())
    return llvm::Error::success();
  std::string why = out->error().message();
  out->clear_error();
  out.reset();
  return llvm::createStringError(cat("cannot write '", path, "': ", why));
}

} // namespace tileproof::data
