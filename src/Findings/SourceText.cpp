#include "Findings/SourceText.h"

#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace tileproof {

llvm::Expected<SourceText> SourceText::load(const std::string &path) {
  auto refuse = [&](const std::string &why) {
    return llvm::createStringError(cat("cannot read '", path, "': ", why));
  };
  std::string tooLarge =
      cat("it is larger than the limit of ", maxBytes >> 20, " MiB");
  uint64_t size = 0;
  if (!llvm::sys::fs::file_size(path, size) && size > maxBytes)
    return refuse(tooLarge);
  auto contents = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!contents)
    return refuse(contents.getError().message());
  if ((*contents)->getBufferSize() > maxBytes)
    return refuse(tooLarge);
  return SourceText(path == "-" ? "<stdin>" : path, std::move(*contents));
}

SourceText::SourceText(std::string name,
                       std::unique_ptr<llvm::MemoryBuffer> contents)
    : fileName(std::move(name)), contents(std::move(contents)) {}

llvm::StringRef SourceText::text() const {
  llvm::StringRef text = contents->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  return text;
}

llvm::StringRef SourceText::line(uint32_t number) const {
  if (lines.empty())
    for (llvm::StringRef line : llvm::split(text(), '\n'))
      lines.push_back(line);
  if (number == 0 || number > lines.size())
    return {};
  return lines[number - 1].rtrim('\r');
}

} // namespace tileproof
