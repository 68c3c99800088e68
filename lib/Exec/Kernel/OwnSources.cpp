#include "Exec/Kernel/OwnSources.h"

#include "Exec/Kernel/BFloatChoices.h"
#include "Exec/Kernel/NarrowLongs.h"
#include "Exec/Kernel/Prelude.h"
#include "Exec/Kernel/SourceLines.h"
#include "Exec/Kernel/StructLayout.h"
#include "Exec/Kernel/ZeroVectors.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <set>

using namespace llvm;

namespace tileproof {
namespace {

/// The kernel's own files, which become known as the compiler reads them.
class OwnFiles {
public:
  OwnFiles(const std::string &source, const std::string &headers)
      : headers(headers) {
    add(source);
  }

  /// Compiles again for as long as that finds more to rewrite.
  Expected<ClangOutput> compile(const ClangCommand &command, bool narrows) {
    while (true) {
      Texts texts = textsFor(narrows);
      // Narrowing must not cut a pointer short, or disagree with a format.
      std::vector<std::string> guards;
      if (narrows && hasLongs())
        guards = {"-Werror=pointer-to-int-cast", "-Werror=format"};
      Expected<ClangOutput> output = compileTexts(command, texts, guards);
      if (!output)
        return output;
      for (const std::string &path : output->inputs)
        add(path);
      if (texts == textsFor(narrows))
        return output;
    }
  }

  bool hasLongs() const { return !firstLong.empty(); }
  bool isAdapted() const { return !adapted.empty(); }
  bool hasTrueInt64() const {
    return namesInt64 && (hasLongs() || narrowed.empty());
  }

  /// "FILE:LINE".
  std::string firstLong;

private:
  using Texts = std::map<std::string, std::string>;

  Expected<ClangOutput> compileTexts(const ClangCommand &command, Texts texts,
                                     const std::vector<std::string> &guards) {
    while (true) {
      Expected<ClangOutput> output =
          runWithPrelude(command.reading(texts, guards), headers);
      if (output)
        return output;
      std::string errors = toString(output.takeError());
      if (!convertChoices(errors, texts))
        return createStringError(errors);
    }
  }

  void add(const std::string &path) {
    if (!isOwnFile(path, headers) || !seen.insert(path).second)
      return;
    auto file = MemoryBuffer::getFile(path);
    if (!file)
      return;
    std::string text = alignWideMembers(spellZeroVectors((*file)->getBuffer()));
    if (text != (*file)->getBuffer())
      adapted[path] = text;
    NarrowedText narrow = narrowLongs(text);
    namesInt64 |= narrow.namesInt64;
    if (narrow.firstLine > 0 && !hasLongs())
      firstLong = cat(path, ":", narrow.firstLine);
    if (narrow.text != text)
      narrowed[path] = std::move(narrow.text);
  }

  Texts textsFor(bool narrows) const {
    Texts texts = narrows && hasLongs() ? narrowed : Texts();
    texts.insert(adapted.begin(), adapted.end());
    return texts;
  }

  const std::string &headers;
  std::set<std::string> seen;
  /// With the changes that do not depend on the widths.
  Texts adapted;
  /// These have those changes too.
  Texts narrowed;
  bool namesInt64 = false;
};

StringRef firstErrorIn(StringRef log) {
  for (StringRef line : split(log, '\n'))
    if (line.contains("error: "))
      return line;
  return log.split('\n').first;
}

} // namespace

Expected<RewrittenOutput> runRewritten(const ClangCommand &command,
                                       const std::string &source,
                                       const std::string &headers) {
  OwnFiles own(source, headers);
  Expected<ClangOutput> output = own.compile(command, /*narrows=*/true);
  if (output)
    return RewrittenOutput{std::move(*output), own.hasLongs(),
                           own.hasTrueInt64()};

  std::string warning;
  if (own.hasLongs()) {
    std::string log = toString(output.takeError());
    warning =
        cat(own.firstLong,
            ": warning: 'long' and 'size_t' have 64 bits in this kernel, "
            "not the chip's 32, so a value that leaves 32 bits will "
            "differ\n",
            own.firstLong, ": note: with 32 bits: ", firstErrorIn(log), "\n");
    output = own.compile(command, /*narrows=*/false);
  }
  // The kernel may have its own types with the names of native vectors.
  if (!output && own.isAdapted()) {
    consumeError(output.takeError());
    output = runWithPrelude(command, headers);
  }
  if (!output)
    return output.takeError();
  output->diagnostics += warning;
  return RewrittenOutput{std::move(*output)};
}

} // namespace tileproof
