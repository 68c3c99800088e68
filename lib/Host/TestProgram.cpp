#include "Host/TestProgram.h"

#include "Host/Library/Protocol.h"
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

llvm::Error TestProgram::prepare(const std::string &file,
                                 const std::string &include,
                                 llvm::ArrayRef<std::string> flags) {
  namespace fs = llvm::sys::fs;
  name = file;
  if (!isCxx(file))
    return built.emplace().prepare(file, {});
  std::string library = installedPath("lib/libtileproof-host.a");
  if (!fs::exists(library))
    return llvm::createStringError(
        cat("'", library, "' is missing; install tileproof again"));
  llvm::Expected<TemporaryFolder> place = TemporaryFolder::create();
  if (!place)
    return place.takeError();
  llvm::Expected<std::string> generated = place->write("aie_inc.cpp", include);
  if (!generated)
    return generated.takeError();

  std::vector<std::string> words = {"-I", place->path(), "-I",
                                    installedPath("include/tileproof-host")};
  // One that the vendor's tools have left beside the source would come first.
  // A link names it, as its own path may hold the flag's separator.
  llvm::SmallString<128> stale = llvm::sys::path::parent_path(name);
  llvm::sys::path::append(stale, "aie_inc.cpp");
  if (std::string link = place->pathOf("stale"); fs::exists(stale) &&
                                                 !fs::make_absolute(stale) &&
                                                 !fs::create_link(stale, link))
    llvm::append_values(words, "-Xclang", "-remap-file", "-Xclang",
                        cat(link, ";", *generated));
  llvm::append_range(words, flags);
  words.push_back(library);
  return built.emplace().prepare(file, words);
}

llvm::Expected<ChildEnding>
TestProgram::run(llvm::ArrayRef<std::string> arguments,
                 llvm::function_ref<void(int)> serve) {
  std::array<int, 2> sockets = {};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) != 0)
    return cannotRun(name, std::strerror(errno));
  auto [ours, theirs] = sockets;
  fcntl(ours, F_SETFD, FD_CLOEXEC);
  std::vector<std::string> words = {name};
  llvm::append_range(words, arguments);
  llvm::Expected<pid_t> child = startChild(
      {built->executable(), words, {cat(host::socketVariable, "=", theirs)}});
  close(theirs);
  // Now nothing stays behind, however this process ends.
  built.reset();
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
