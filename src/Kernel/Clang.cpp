// Chooses the flags that kernels are compiled with, and runs clang.

#include "Kernel/Clang.h"

#include "Support/Wording.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <array>

namespace tileproof {
namespace {

namespace fs = llvm::sys::fs;

/// The user's flags follow these, and so override them. docs/kernels.md has the
/// measurements behind the optimisation flags.
constexpr std::array commonFlags = {
    "-O3",
#ifdef __x86_64__
    "-march=native",
    // With these instructions at hand, the vectoriser picks a matrix product's
    // strided loop over its contiguous one.
    "-mno-gather",
    "-mno-scatter",
#else
    "-mcpu=native",
#endif
    "-ffp-contract=off",
    "-fsigned-char",
    "-fPIC",
    "-fno-semantic-interposition",
    // A large frame must not step over the guard page of a fiber's stack.
    "-fstack-clash-protection",
};

constexpr std::array cFlags = {"-xc"};

constexpr std::array cxxFlags = {
    "-xc++",
    "-std=c++20",
    "-fno-exceptions",
    // A core never ends, and its code is unloaded before the program exits.
    "-fno-c++-static-destructors",
    // A core's statics are its own, and it may change threads inside one's
    // initialiser.
    "-fno-threadsafe-statics",
};

constexpr std::array includeVariables = {"CPATH", "C_INCLUDE_PATH",
                                         "CPLUS_INCLUDE_PATH"};

std::string environment(const char *name) {
  return llvm::sys::Process::GetEnv(name).value_or("");
}

llvm::Expected<std::string> findClang(const std::string &source) {
  std::string chosen = environment("TILEPROOF_CLANG");
  auto program =
      llvm::sys::findProgramByName(chosen.empty() ? "clang-22" : chosen);
  if (program && fs::can_execute(*program))
    return *program;
  return cannotCompile(
      source,
      chosen.empty()
          ? "clang-22 is not on the PATH; install the package clang-22, "
            "or name the compiler in TILEPROOF_CLANG"
          : cat("TILEPROOF_CLANG is '", chosen,
                "', and there is no such program"));
}

/// The prerequisites in the one Make rule that clang writes for -MD.
std::vector<std::string> parsePrerequisites(llvm::StringRef rule) {
  std::vector<std::string> files(1);
  rule = rule.split(':').second;
  while (!rule.empty()) {
    if (rule.consume_front("\\\n") || rule.consume_front(" ") ||
        rule.consume_front("\n")) {
      files.emplace_back();
      continue;
    }
    if (rule.starts_with("\\ ") || rule.starts_with("\\#") ||
        rule.starts_with("$$"))
      rule = rule.drop_front();
    files.back() += rule.front();
    rule = rule.drop_front();
  }
  std::erase(files, "");
  return files;
}

/// Empty if there is no such file.
std::string contentsOf(const std::string &path) {
  auto contents = llvm::MemoryBuffer::getFile(path);
  return contents ? (*contents)->getBuffer().str() : "";
}

} // namespace

llvm::Error cannotCompile(const std::string &source, const std::string &why) {
  return llvm::createStringError(cat("cannot compile '", source, "': ", why));
}

llvm::Expected<ClangCommand>
ClangCommand::create(const std::string &source,
                     llvm::ArrayRef<std::string> flags) {
  llvm::StringRef extension = llvm::sys::path::extension(source);
  bool isC = extension == ".c";
  if (!isC &&
      !llvm::is_contained({".cc", ".cpp", ".cxx", ".c"}, extension.lower()))
    return cannotCompile(source, "a kernel is C or C++ source, in a file whose "
                                 "name ends in .c, .cc, .cpp or .cxx");
  llvm::Expected<std::string> program = findClang(source);
  if (!program)
    return program.takeError();

  ClangCommand command;
  command.source = source;
  std::vector<std::string> &words = command.words;
  words.push_back(*program);
  llvm::append_range(words, commonFlags);
  llvm::append_range(words,
                     isC ? llvm::ArrayRef(cFlags) : llvm::ArrayRef(cxxFlags));
  llvm::append_range(words, flags);
  // A name is never taken for a flag or a file of flags.
  bool likeFlag = source.starts_with('-') || source.starts_with('@');
  llvm::append_values(words, "-c", "-emit-llvm",
                      likeFlag ? "./" + source : source);
  return command;
}

std::vector<std::string> ClangCommand::identity() const {
  std::vector<std::string> parts = words;
  fs::file_status compiler;
  if (!fs::status(words.front(), compiler))
    parts.push_back(
        cat(compiler.getSize(), " ",
            compiler.getLastModificationTime().time_since_epoch().count()));
  for (const char *name : includeVariables)
    parts.push_back(environment(name));
  for (const std::string &word : words)
    if (word.starts_with('@'))
      parts.push_back(contentsOf(word.substr(1)));
  return parts;
}

std::vector<std::string> ClangCommand::includeFolders() const {
  llvm::StringRef beside = llvm::sys::path::parent_path(source);
  std::vector<std::string> folders = {beside.empty() ? "." : beside.str()};
  for (size_t i = 1; i + 1 < words.size(); ++i) {
    llvm::StringRef word = words[i];
    if (word.consume_front("-I") || word.consume_front("-iquote") ||
        word.consume_front("-isystem"))
      folders.push_back(word.empty() ? words[i + 1] : word.str());
  }
  return folders;
}

llvm::Expected<ClangOutput> ClangCommand::run() const {
  llvm::SmallString<128> folder;
  if (std::error_code error = fs::createUniqueDirectory("tileproof", folder))
    return cannotCompile(
        source, cat("no temporary folder can be made: ", error.message()));
  llvm::scope_exit cleanUp(
      [&] { std::ignore = fs::remove_directories(folder); });
  std::string bitcode = cat(folder.str(), "/bitcode");
  std::string rule = cat(folder.str(), "/rule");
  std::string log = cat(folder.str(), "/log");

  std::vector<llvm::StringRef> arguments(words.begin(), words.end());
  llvm::append_values(arguments, "-o", bitcode, "-MD", "-MT", "kernel", "-MF",
                      rule);
  // Standard input may hold the design, and standard output the results.
  std::array<std::optional<llvm::StringRef>, 3> redirects = {"", log, log};
  std::string failure;
  int status = llvm::sys::ExecuteAndWait(words.front(), arguments, std::nullopt,
                                         redirects, 0, 0, &failure);

  ClangOutput output = {contentsOf(bitcode), contentsOf(log),
                        parsePrerequisites(contentsOf(rule))};
  if (status == 0 && !output.bitcode.empty())
    return output;
  if (failure.empty())
    failure = status == 0 ? "made no code" : "failed";
  else
    failure = cat("failed (", failure, ")");
  std::string why = cat(llvm::sys::path::filename(words.front()), " ", failure,
                        "\n", output.diagnostics);
  return cannotCompile(source, llvm::StringRef(why).rtrim().str());
}

} // namespace tileproof
