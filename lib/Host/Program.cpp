#include "Host/Program.h"

#include "Exec/Kernel/ClangProcess.h"
#include "Host/Library/Protocol.h"
#include "Support/Files/InputFile.h"
#include "Support/Files/Installation.h"
#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstring>

#include <fcntl.h>
#include <unistd.h>

namespace tileproof {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using llvm::StringRef;

/// The user's flags follow these, and so override them.
constexpr std::array ownFlags = {
    "--driver-mode=g++", "-std=gnu++17", "-pthread",
    // GCC and older compilers accept these without a word.
    "-Wno-vla-cxx-extension", "-Wno-c++11-narrowing"};

bool isCxx(StringRef file) {
  return llvm::is_contained({".cpp", ".cc", ".cxx", ".c++"},
                            path::extension(file).lower());
}

llvm::Error cannotRun(const std::string &program, const std::string &why) {
  return llvm::createStringError(cat("cannot run '", program, "': ", why));
}

} // namespace

llvm::Error HostProgram::prepare(const std::string &file,
                                 const std::string &include,
                                 llvm::ArrayRef<std::string> flags) {
  name = executable = file;
  if (std::error_code error = fs::access(file, fs::AccessMode::Exist))
    return cannotRead(file, error.message());
  if (!isCxx(file))
    return fs::can_execute(file)
               ? llvm::Error::success()
               : cannotRun(file, "it is neither an executable, nor C++ with a "
                                 "name that ends in .cpp, .cc or .cxx");

  llvm::Expected<std::string> clang = findClang(file);
  if (!clang)
    return clang.takeError();
  if (llvm::Error error = compile(*clang, include, flags))
    return cannotCompile(file, toString(std::move(error)));
  return llvm::Error::success();
}

llvm::Error HostProgram::compile(const std::string &clang,
                                 const std::string &include,
                                 llvm::ArrayRef<std::string> flags) {
  std::string library = installedPath("lib/libtileproof-host.a");
  if (!fs::exists(library))
    return llvm::createStringError(
        cat("'", library, "' is missing; install tileproof again"));
  llvm::Expected<TemporaryFolder> made = TemporaryFolder::create();
  if (!made)
    return made.takeError();
  const TemporaryFolder &place = folder.emplace(std::move(*made));
  executable = place.pathOf("program");
  llvm::Expected<std::string> generated = place.write("aie_inc.cpp", include);
  if (!generated)
    return generated.takeError();
  llvm::Expected<std::string> source = sourceArgument(name, place);
  if (!source)
    return source.takeError();

  std::vector<std::string> words = {clang};
  llvm::append_range(words, ownFlags);
  llvm::append_values(words, "-I", place.path(), "-I",
                      installedPath("include/tileproof-host"));
  // One that the vendor's tools have left beside the source would come first.
  // A link names it, as its own path may hold the flag's separator.
  llvm::SmallString<128> stale = path::parent_path(name);
  path::append(stale, "aie_inc.cpp");
  if (std::string link = place.pathOf("stale"); fs::exists(stale) &&
                                                !fs::make_absolute(stale) &&
                                                !fs::create_link(stale, link))
    llvm::append_values(words, "-Xclang", "-remap-file", "-Xclang",
                        cat(link, ";", *generated));
  llvm::append_values(words, "-xc++", *source, "-xnone");
  llvm::append_range(words, flags);
  llvm::append_values(words, library, "-o", executable);
  return runClang(words, place);
}

llvm::Expected<ChildEnding>
HostProgram::run(llvm::ArrayRef<std::string> arguments,
                 llvm::function_ref<void(int)> serve) {
  std::array<int, 2> sockets = {};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) != 0)
    return cannotRun(name, std::strerror(errno));
  auto [ours, theirs] = sockets;
  fcntl(ours, F_SETFD, FD_CLOEXEC);
  std::vector<std::string> words = {name};
  llvm::append_range(words, arguments);
  llvm::Expected<pid_t> child =
      startChild({executable, words, {cat(host::socketVariable, "=", theirs)}});
  close(theirs);
  // Now nothing stays behind, however this process ends.
  folder.reset();
  if (child)
    serve(ours);
  close(ours);
  llvm::Expected<ChildEnding> ending =
      child ? waitForChild(*child) : child.takeError();
  if (!ending)
    return cannotRun(name, toString(ending.takeError()));
  return ending;
}

} // namespace tileproof
