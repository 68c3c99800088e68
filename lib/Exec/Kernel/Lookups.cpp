// clang names the files that it read, but not those that it missed. This errs
// towards too many: it also reads comments and the branches that were skipped.

#include "Exec/Kernel/Lookups.h"

#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <set>

namespace tileproof {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral blanks = " \t";

/// What follows the '#' of the line that `at` is in, up to `at`.
std::optional<StringRef> directiveBefore(StringRef text, size_t at) {
  StringRef line = text.slice(text.rfind('\n', at) + 1, at).ltrim(blanks);
  if (!line.consume_front("#"))
    return std::nullopt;
  return line.ltrim(blanks);
}

/// Adds the operands of `__has_include`. False if one is made by a macro.
bool addTestedNames(StringRef text, std::set<std::string> &names) {
  constexpr llvm::StringLiteral test = "__has_include";
  for (size_t at = text.find(test); at != StringRef::npos;
       at = text.find(test, at + 1)) {
    StringRef rest = text.substr(at + test.size());
    rest.consume_front("_next");
    rest = rest.ltrim(blanks);
    std::optional<StringRef> directive = directiveBefore(text, at);
    // Headers give compilers that lack the test a macro of its name.
    if (directive && directive->rtrim(blanks) == "define")
      continue;
    if (!rest.consume_front("(")) {
      if (rest.starts_with("\\") ||
          (directive && directive->starts_with("define")))
        return false;
      continue;
    }
    rest = rest.ltrim(blanks);
    if (!rest.starts_with("<") && !rest.starts_with("\""))
      return false;
    names.emplace(rest.slice(1, rest.find_first_of(">\"\n", 1)));
  }
  return true;
}

/// Whether a file may look for another beside itself.
bool looksBeside(StringRef text) {
  for (StringRef word : {"include", "import"})
    for (size_t at = text.find(word); at != StringRef::npos;
         at = text.find(word, at + 1)) {
      StringRef rest = text.substr(at + word.size());
      rest.consume_front("_next");
      if (directiveBefore(text, at) == ""
              ? !rest.ltrim(blanks).starts_with("<")
              : rest.ltrim(" \t(").starts_with("\""))
        return true;
    }
  return false;
}

/// The path of `name` in `folder`, cut after the first part that is missing.
std::string pathOrGap(const std::string &folder, StringRef name) {
  if (name.starts_with("/"))
    return name.str();
  std::string path = folder;
  for (StringRef part : llvm::split(name, '/')) {
    path += cat("/", part);
    if (!llvm::sys::fs::exists(path))
      break;
  }
  return path;
}

} // namespace

bool isUntraceable(StringRef text) {
  return llvm::any_of(std::array{"__DATE__", "__TIME__", "__TIMESTAMP__",
                                 "__has_embed", "--embed-dir", "incbin",
                                 "INCBIN", ".include", ".INCLUDE"},
                      [&](const char *word) { return text.contains(word); });
}

std::optional<std::vector<std::string>>
pathsLookedAt(llvm::ArrayRef<std::string> inputs,
              llvm::ArrayRef<std::string> folders) {
  // -include looks in the working folder first.
  std::set<std::string> places = {"."};
  places.insert(folders.begin(), folders.end());
  std::set<std::string> names;
  for (StringRef input : inputs) {
    if (!llvm::sys::fs::is_regular_file(input))
      return std::nullopt;
    auto contents = llvm::MemoryBuffer::getFile(input);
    if (!contents)
      return std::nullopt;
    StringRef text = (*contents)->getBuffer();
    if (isUntraceable(text) || !addTestedNames(text, names))
      return std::nullopt;
    if (llvm::sys::path::has_parent_path(input) && looksBeside(text))
      places.emplace(llvm::sys::path::parent_path(input));
    // The #include that found this input named some tail of its path.
    for (StringRef tail = input; !tail.empty(); tail = tail.split('/').second)
      names.emplace(tail);
  }
  std::set<std::string> paths(inputs.begin(), inputs.end());
  for (const std::string &place : places)
    for (const std::string &name : names)
      paths.insert(pathOrGap(place, name));
  return std::vector(paths.begin(), paths.end());
}

} // namespace tileproof
