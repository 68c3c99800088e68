#include "Exec/Kernel/ClangSearch.h"

#include "Exec/Kernel/ClangInquiry.h"
#include "Exec/Kernel/ClangProcess.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace tileproof {
namespace {

constexpr unsigned oldestClang = 16;
/// LLVM reads no bitcode that is newer than itself.
constexpr unsigned newestClang = LLVM_VERSION_MAJOR;

/// Debian 12 and 13 and Ubuntu 24.04 all have this package.
std::string installCommands() {
  return cat("'sudo apt install clang-19' or 'conda install -c conda-forge "
             "clangxx=",
             newestClang, "'");
}

/// IRON's environment puts Peano on the PATH, whose programs have the same
/// names but compile for the chip.
bool compilesForHost(const std::string &program) {
  std::string answer =
      llvm::expectedToOptional(askClang({program, "-xc", "-fsyntax-only"}))
          .value_or("");
  llvm::StringRef text = answer;
  llvm::Triple target(text.split("\nTarget: ").second.split('\n').first);
  return isSupportedClang(versionOf(text).value_or(0)) &&
         !text.split('\n').first.contains("llvm-aie") &&
         target.getArch() ==
             llvm::Triple(llvm::sys::getProcessTriple()).getArch();
}

std::optional<std::string> searchForClang() {
  std::vector<std::string> names;
  for (unsigned version = newestClang; version >= oldestClang; --version)
    names.push_back(cat("clang-", version));
  names.emplace_back("clang");
  std::string folders = llvm::sys::Process::GetEnv("PATH").value_or("");
  for (const std::string &name : names)
    for (llvm::StringRef folder : llvm::split(folders, ':'))
      if (auto program = llvm::sys::findProgramByName(name, folder);
          program && compilesForHost(*program))
        return *program;
  return std::nullopt;
}

} // namespace

llvm::Expected<std::string> findClang(const std::string &source) {
  std::string chosen =
      llvm::sys::Process::GetEnv("TILEPROOF_CLANG").value_or("");
  if (chosen.empty()) {
    if (std::optional<std::string> found = searchForClang())
      return *found;
    return cannotCompile(
        source, cat("there is no clang from ", oldestClang, " to ", newestClang,
                    " for this computer on the PATH; install one with ",
                    installCommands(), ", or name one in TILEPROOF_CLANG"));
  }
  if (auto program = llvm::sys::findProgramByName(chosen);
      program && llvm::sys::fs::can_execute(*program))
    return *program;
  return cannotCompile(source, cat("TILEPROOF_CLANG is '", chosen,
                                   "', and there is no such program"));
}

bool isSupportedClang(unsigned version) {
  return version >= oldestClang && version <= newestClang;
}

llvm::Error unsupportedClang(const std::string &program, unsigned version) {
  return llvm::createStringError(
      cat("'", program, "' is clang ", version, ", and kernels need one from ",
          oldestClang, " to ", newestClang,
          "; unset TILEPROOF_CLANG, and install one with ", installCommands()));
}

std::string adviceOnErrors(llvm::StringRef errors,
                           std::optional<unsigned> version) {
  if (errors.contains("'cstdint' file not found"))
    return "\nnote: clang uses the C++ headers of the newest GCC that is "
           "installed; add them with 'sudo apt install libstdc++-N-dev', where "
           "N is that GCC's version";
  if (version != oldestClang ||
      (!errors.contains("bfloat16") && !errors.contains("__bf16")))
    return "";
  return cat("\nnote: clang 16 lacks some uses of bfloat16; if the kernel "
             "compiles for the chip, add a cast, or install a newer clang "
             "with ",
             installCommands());
}

} // namespace tileproof
