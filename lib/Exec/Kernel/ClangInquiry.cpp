// An answer is kept under the command, the compiler's file and the variables
// that clang reads. It holds while its files of flags have the same contents,
// and the folders that the driver has searched are the same.

#include "Exec/Kernel/ClangInquiry.h"

#include "Exec/Kernel/ClangProcess.h"
#include "Exec/Kernel/Fingerprint.h"
#include "Exec/Kernel/KernelCache.h"
#include "Exec/Kernel/NativeCode.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

#include <unistd.h>

namespace tileproof {
namespace {

/// The variables that clang's driver or the loader reads, each as NAME=VALUE.
std::vector<std::string> clangVariables() {
  std::vector<std::string> variables;
  for (char **entry = environ; *entry; ++entry) {
    llvm::StringRef name = llvm::StringRef(*entry).split('=').first;
    if (llvm::is_contained(
            {"CPATH", "COMPILER_PATH", "LD_LIBRARY_PATH", "SOURCE_DATE_EPOCH"},
            name) ||
        name.ends_with("_INCLUDE_PATH") || name.starts_with("CCC_") ||
        name.starts_with("CLANG_"))
      variables.emplace_back(*entry);
  }
  llvm::sort(variables);
  return variables;
}

/// What follows `label` in each line that has it, without quotes.
std::vector<std::string> valuesAfter(llvm::StringRef answer,
                                     llvm::StringRef label) {
  std::vector<std::string> values;
  for (llvm::StringRef line : llvm::split(answer, '\n'))
    if (size_t at = line.find(label); at != llvm::StringRef::npos)
      values.emplace_back(line.substr(at + label.size()).trim('"'));
  return values;
}

std::string stampFolders(llvm::StringRef answer) {
  std::vector<std::string> stamps;
  // A configuration file may appear in these.
  for (const char *label : {"InstalledDir: ", "configuration file directory: "})
    for (const std::string &folder : valuesAfter(answer, label))
      stamps.push_back(stampOf(folder));
  // A newer GCC brings a newer C++ library. Its folder is gcc/TARGET/VERSION.
  for (const std::string &gcc : valuesAfter(answer, "GCC installation: ")) {
    llvm::StringRef target = llvm::sys::path::parent_path(gcc);
    for (llvm::StringRef folder :
         {llvm::StringRef(gcc), target, llvm::sys::path::parent_path(target)})
      stamps.push_back(stampOf(folder.str()));
  }
  // Any of these may join the search path or leave it.
  std::vector<std::string> searched =
      searchPathOf(answer).value_or(std::vector<std::string>());
  for (const char *label :
       {"ignoring nonexistent directory ", "ignoring duplicate directory "})
    llvm::append_range(searched, valuesAfter(answer, label));
  for (const std::string &folder : searched)
    stamps.push_back(stampOf(folder, /*countsChanges=*/false));
  return packStrings(stamps);
}

/// Whether the program has compiled the file itself.
bool isCompilerProper(const std::string &program, llvm::StringRef answer) {
  std::vector<std::string> words = wordsOfAnswer(answer);
  auto mode = llvm::find(words, "-cc1");
  return mode != words.begin() && mode != words.end() &&
         llvm::sys::fs::equivalent(program, *std::prev(mode));
}

/// Nothing if one of them may name another, which the answer does not show.
std::optional<std::vector<std::string>>
filesOfFlags(llvm::ArrayRef<std::string> words, llvm::StringRef answer) {
  std::vector<std::string> files = valuesAfter(answer, "Configuration file: ");
  for (const std::string &word : words)
    if (word.starts_with('@'))
      files.push_back(word.substr(1));
  for (const std::string &file : files) {
    if (!llvm::sys::fs::is_regular_file(file))
      return std::nullopt;
    auto text = llvm::MemoryBuffer::getFile(file);
    if (!text || (*text)->getBuffer().contains('@') ||
        (*text)->getBuffer().contains("--config"))
      return std::nullopt;
  }
  return files;
}

} // namespace

llvm::Expected<std::string> askClang(llvm::ArrayRef<std::string> words) {
  std::vector<std::string> all = words;
  llvm::append_values(all, "-v", "/dev/null", "-o", "/dev/null", "-MD", "-MF",
                      "/dev/null");
  CacheEntry entry(
      digestOf(packStrings({packStrings(all), packStrings(clangVariables()),
                            stampOf(all.front()), describeHost()})));
  if (std::vector<std::string> kept = unpackStrings(entry.load().value_or(""));
      kept.size() == 2 && stampFolders(kept[0]) == kept[1])
    return kept[0];

  llvm::Expected<TemporaryFolder> folder = TemporaryFolder::create();
  if (!folder)
    return folder.takeError();
  bool hasFailed =
      llvm::errorToBool(runClang(all, *folder, folder->pathOf("log")));
  std::string answer = folder->read("log");
  if (hasFailed || !isCompilerProper(all.front(), answer))
    return answer;
  // A kernel's own entry will fail alike, and say so.
  if (auto files = filesOfFlags(words, answer))
    llvm::consumeError(
        entry.store(packStrings({answer, stampFolders(answer)}), *files));
  return answer;
}

std::vector<std::string> wordsOfAnswer(llvm::StringRef answer) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  for (llvm::StringRef line : llvm::split(answer, '\n'))
    llvm::cl::TokenizeGNUCommandLine(line, saver, words);
  return {words.begin(), words.end()};
}

std::optional<unsigned> versionOf(llvm::StringRef answer) {
  llvm::StringRef number = answer.split("clang version ").second;
  unsigned major = 0;
  return number.consumeInteger(10, major) ? std::nullopt : std::optional(major);
}

std::optional<std::vector<std::string>> searchPathOf(llvm::StringRef answer) {
  size_t first = answer.find("search starts here:\n");
  size_t end = answer.find("End of search list.", first);
  if (end == llvm::StringRef::npos)
    return std::nullopt;
  std::vector<std::string> folders;
  for (llvm::StringRef line : llvm::split(answer.slice(first, end), '\n'))
    if (line.consume_front(" "))
      folders.push_back(line.str());
  return folders;
}

} // namespace tileproof
