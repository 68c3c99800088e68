#include "Exec/Kernel/ClangProcess.h"

#include "Support/Files/ChildProcess.h"
#include "Support/Wording.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace tileproof {

llvm::Expected<std::string> sourceArgument(const std::string &source,
                                           const TemporaryFolder &folder) {
  if (!llvm::sys::path::filename(source).starts_with('@'))
    return source.starts_with('-') || source.starts_with('@') ? "./" + source
                                                              : source;
  // The driver passes on the last part of the path as a word of its own, and
  // that would be taken for a file of flags.
  llvm::SmallString<128> path(source);
  std::ignore = llvm::sys::fs::make_absolute(path);
  return folder.write("source", path.str().contains('"')
                                    ? cat("#include <", path.str(), ">\n")
                                    : cat("#include \"", path.str(), "\"\n"));
}

llvm::Error runClang(llvm::ArrayRef<std::string> words,
                     const TemporaryFolder &folder,
                     const std::optional<std::string> &log) {
  // Standard input may hold the design, or be a host program's.
  llvm::Expected<pid_t> child = startChild({words.front(),
                                            words,
                                            {"TMPDIR=" + folder.path()},
                                            {"/dev/null", log, log}});
  llvm::Expected<ChildEnding> ending =
      child ? waitForChild(*child) : child.takeError();
  if (ending && ending->status == 0)
    return llvm::Error::success();
  std::string failure = ending ? ending->signal : toString(ending.takeError());
  return llvm::createStringError(
      cat(llvm::sys::path::filename(words.front()), " failed",
          failure.empty() ? "" : cat(" (", failure, ")")));
}

llvm::Error cannotCompile(const std::string &source, const std::string &why) {
  return llvm::createStringError(cat("cannot compile '", source, "': ", why));
}

} // namespace tileproof
