#include "Host/Program.h"

#include "Exec/Kernel/ClangProcess.h"
#include "Exec/Kernel/ClangSearch.h"
#include "Support/Files/InputFile.h"
#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace tileproof {

/// The user's flags follow these, and so override them.
constexpr std::array ownFlags = {
    "--driver-mode=g++", "-std=gnu++17", "-pthread",
    "-Wno-unknown-warning-option",
    // GCC and older compilers accept these without a word.
    "-Wno-vla-cxx-extension", "-Wno-c++11-narrowing"};

bool isCxx(llvm::StringRef file) {
  return llvm::is_contained({".cpp", ".cc", ".cxx", ".c++"},
                            llvm::sys::path::extension(file).lower());
}

llvm::Error cannotRun(const std::string &program, const std::string &why) {
  return llvm::createStringError(cat("cannot run '", program, "': ", why));
}

llvm::Error HostProgram::prepare(llvm::ArrayRef<std::string> files,
                                 llvm::ArrayRef<std::string> flags) {
  namespace fs = llvm::sys::fs;
  for (const std::string &file : files)
    if (std::error_code error = fs::access(file, fs::AccessMode::Exist))
      return cannotRead(file, error.message());
  const std::string &first = files.front();
  path = first;
  if (llvm::none_of(files, isCxx))
    return fs::can_execute(first)
               ? llvm::Error::success()
               : cannotRun(first, "it is neither an executable, nor C++ with a "
                                  "name that ends in .cpp, .cc or .cxx");

  llvm::Expected<std::string> clang = findClang(first);
  if (!clang)
    return clang.takeError();
  if (llvm::Error error = compile(*clang, files, flags))
    return cannotCompile(files.front(), toString(std::move(error)));
  return llvm::Error::success();
}

llvm::Error HostProgram::compile(const std::string &clang,
                                 llvm::ArrayRef<std::string> files,
                                 llvm::ArrayRef<std::string> flags) {
  llvm::Expected<TemporaryFolder> made = TemporaryFolder::create();
  if (!made)
    return made.takeError();
  const TemporaryFolder &place = folder.emplace(std::move(*made));
  path = place.pathOf("program");

  std::vector<std::string> words = {clang};
  llvm::append_range(words, ownFlags);
  for (const std::string &file : files) {
    llvm::Expected<std::string> argument = sourceArgument(file, place);
    if (!argument)
      return argument.takeError();
    if (isCxx(file))
      llvm::append_values(words, "-xc++", *argument, "-xnone");
    else
      words.push_back(*argument);
  }
  llvm::append_range(words, flags);
  llvm::append_values(words, "-o", path);
  return runClang(words, place);
}

} // namespace tileproof
