// Tells the forms of a saved trace buffer apart, and reads each.

#include "Trace/CaptureFile.h"

#include "Support/Files/InputFile.h"
#include "Support/Files/NpyHeader.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

namespace tileproof::trace {
namespace {

constexpr size_t wordDigits = 8;

/// No binary capture passes: a start frame is not UTF-8.
bool isText(llvm::StringRef contents) {
  return !contents.contains('\0') && llvm::json::isUTF8(contents);
}

/// Windows PowerShell redirects text as UTF-16. A tensor may start with the
/// same two bytes, but does not go on in ASCII.
std::optional<std::string> fromUtf16(llvm::StringRef contents) {
  llvm::ArrayRef<char> bytes(contents.data(), contents.size());
  std::string text;
  if (llvm::hasUTF16ByteOrderMark(bytes) &&
      llvm::convertUTF16ToUTF8String(bytes, text) && llvm::isASCII(text) &&
      isText(text))
    return text;
  return std::nullopt;
}

} // namespace

CaptureFile::CaptureFile(llvm::ArrayRef<uint32_t> words)
    : converted(words.begin(), words.end()) {
  view = converted;
}

llvm::Expected<CaptureFile> CaptureFile::read(const std::string &path) {
  auto buffer = readInput(path, maxBytes);
  if (!buffer)
    return buffer.takeError();
  llvm::StringRef contents = (*buffer)->getMemBufferRef().getBuffer();

  CaptureFile file;
  if (contents.starts_with(npyMagic)) {
    auto array = ArrayFile::fromNpy(path, std::move(*buffer));
    if (!array)
      return array.takeError();
    file.firstByte = contents.size() - array->bytes().size();
    file.readArray(std::move(*array));
  } else if (isText(contents)) {
    file.readText(contents);
  } else if (std::optional<std::string> text = fromUtf16(contents)) {
    file.readText(*text);
  } else {
    file.readBytes(std::as_bytes(std::span(contents)));
    file.raw = std::move(*buffer);
  }
  return file;
}

void CaptureFile::readBytes(std::span<const std::byte> bytes) {
  view = {reinterpret_cast<const Word *>(bytes.data()),
          bytes.size() / sizeof(Word)};
}

void CaptureFile::readArray(ArrayFile file) {
  readBytes(file.bytes());
  // A list of Python's integers becomes an array with a word in each int64.
  bool widened = file.type()->elementBytes == sizeof(uint64_t);
  for (size_t high = 1; widened && high < view.size(); high += 2)
    widened = view[high] == 0 || view[high] == UINT32_MAX;
  if (!widened) {
    array = std::move(file);
    return;
  }
  for (size_t low = 0; low < view.size(); low += 2)
    converted.push_back(view[low]);
  view = converted;
  stride = sizeof(uint64_t);
}

void CaptureFile::readText(llvm::StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  converted.reserve(text.size() / (wordDigits + 1) + 1);
  lines.reserve(converted.capacity());
  uint32_t line = 1;
  bool padded = true;
  while (!text.empty()) {
    if (llvm::isSpace(text.front())) {
      line += text.front() == '\n';
      text = text.drop_front();
      continue;
    }
    llvm::StringRef token = text.take_until(llvm::isSpace);
    text = text.drop_front(token.size());
    llvm::StringRef digits = token;
    digits.consume_front_insensitive("0x");
    // Where every word has all its digits, the file was cut in the last one.
    if (text.empty() && padded && !converted.empty() &&
        digits.size() < wordDigits)
      break;
    uint32_t word = 0;
    if (digits.size() > wordDigits || digits.getAsInteger(16, word)) {
      llvm::raw_string_ostream out(fault);
      out << "line " << line << " holds '";
      out.write_escaped(token.take_front(24), true);
      out << "', which is not a hexadecimal word of 32 bits";
      break;
    }
    padded &= digits.size() == wordDigits;
    lines.push_back(line);
    converted.emplace_back(word);
  }
  view = converted;
}

std::string CaptureFile::place(size_t word) const {
  return lines.empty() ? cat("byte ", firstByte + word * stride)
                       : cat("line ", lines[word]);
}

} // namespace tileproof::trace
