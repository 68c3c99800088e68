#include "Host/Xrt/Launch.h"

#include "Driver/Answers.h"
#include "Host/Program.h"
#include "Host/Xrt/Handover.h"
#include "Host/Xrt/Kernels.h"
#include "Host/Xrt/MissingFiles.h"
#include "Host/XrtLibrary/StandIns.h"
#include "Support/Files/InputFile.h"
#include "Support/Files/Installation.h"
#include "Support/Wording.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <sys/mman.h>
#include <unistd.h>

namespace tileproof::npu {
namespace {

/// Open files, which the program reaches through this process. So they need no
/// place on disk, and their paths have no character that a list would split at.
class SharedFiles {
public:
  SharedFiles() = default;
  SharedFiles(const SharedFiles &) = delete;
  ~SharedFiles() { llvm::for_each(descriptors, close); }

  std::string withContents(llvm::StringRef contents) {
    int descriptor = memfd_create("tileproof", MFD_CLOEXEC);
    if (descriptor < 0)
      throw UsageError("cannot make a file in memory: " +
                       llvm::errnoAsErrorCode().message());
    llvm::raw_fd_ostream(descriptor, /*shouldClose=*/false) << contents;
    return add(descriptor);
  }

  std::string installed(const std::string &path) {
    int descriptor = -1;
    if (llvm::sys::fs::openFileForRead(path, descriptor))
      throw UsageError(
          cat("'", path, "' is missing; run make, or install tileproof again"));
    return add(descriptor);
  }

private:
  std::string add(int descriptor) {
    descriptors.push_back(descriptor);
    return cat("/proc/", getpid(), "/fd/", descriptor);
  }

  std::vector<int> descriptors;
};

std::string prepended(const char *variable, const std::string &value) {
  const char *earlier = std::getenv(variable);
  return cat(variable, "=", value,
             earlier && *earlier ? cat(":", earlier) : "");
}

/// The symbols of XRT that an ELF file defines, or else those that it needs.
std::set<std::string> xrtSymbols(const std::string &path, bool defined) {
  std::set<std::string> names;
  auto file = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(path));
  auto *elf =
      file ? llvm::dyn_cast<llvm::object::ELFObjectFileBase>(file->getBinary())
           : nullptr;
  if (!elf)
    return names;
  for (const llvm::object::ELFSymbolRef &symbol :
       elf->getDynamicSymbolIterators()) {
    std::string name =
        llvm::demangle(llvm::expectedToOptional(symbol.getName()).value_or(""));
    uint32_t flags = llvm::expectedToOptional(symbol.getFlags()).value_or(0);
    if (name.starts_with("xrt") &&
        !(flags & llvm::object::SymbolRef::SF_Undefined) == defined)
      names.insert(name);
  }
  return names;
}

std::vector<std::string> kernelsOf(const XrtRequest &request) {
  std::vector<std::string> kernels = request.kernels;
  std::optional<std::string> asked =
      valueOfOption(request.arguments, {"-k", "--kernel"});
  // Some programs have -k for a size.
  if (kernels.empty() && asked && !asked->empty() &&
      llvm::isAlpha(asked->front()))
    kernels = {usualKernelName, *asked};
  return kernels;
}

bool isPython(const XrtRequest &request) {
  return llvm::sys::path::extension(request.program.front())
      .equals_insensitive(".py");
}

ChildCommand commandOf(const XrtRequest &request, HostProgram &built) {
  const std::string &first = request.program.front();
  ChildCommand command;
  if (request.program.size() > 1 && llvm::none_of(request.program, isCxx))
    throw UsageError(cat("only C++ sources may follow '", first,
                         "'; put the program's own arguments after --"));
  if (isPython(request)) {
    if (std::error_code error =
            llvm::sys::fs::access(first, llvm::sys::fs::AccessMode::Exist))
      orThrow(cannotRead(first, error.message()));
    llvm::ErrorOr<std::string> python = llvm::sys::findProgramByName("python3");
    if (!python)
      throw UsageError(
          cat("cannot run '", first, "': there is no python3 on the PATH"));
    command = {*python, {*python, "--", first}};
  } else {
    std::string root = xrtRoot();
    std::vector<std::string> flags = {
        "-std=gnu++20",    "-O1",      "-gline-tables-only", "-I",
        root + "/include", "-isystem", root + "/fallback"};
    llvm::append_range(flags, request.flags);
    flags.push_back(root + "/lib/libxrt_coreutil.so.2");
    orThrow(built.prepare(request.program, flags));
    command = {built.executable(), {first}};
  }
  llvm::append_range(command.words, request.arguments);
  return command;
}

} // namespace

std::string xrtRoot() { return installedPath("lib/tileproof/xrt"); }

XrtEnding launch(Session &session, const SavedOptions &options,
                 const XrtRequest &request) {
  Pipeline &pipeline = session.internal();
  SharedFiles files;
  Handover handover = {options,
                       cat("/proc/", getpid(), "/cwd"),
                       session.name(),
                       files.withContents(pipeline.source->text()),
                       files.withContents(""),
                       kernelsOf(request)};
  // What is wrong with the options is said before anything is compiled.
  orThrow(KernelTable::create(pipeline, handover.kernels));
  std::string root = xrtRoot();
  std::string xrt = files.installed(root + "/lib/libxrt_coreutil.so.2");
  std::string preloaded =
      files.installed(root + "/lib/libtileproof-stand-ins.so");
#ifdef TILEPROOF_SANITIZER_RUNTIME
  // The simulator needs it, and it must be there before anything is allocated.
  preloaded += ":" TILEPROOF_SANITIZER_RUNTIME;
#endif
  std::string simulator = installedPath("lib/libtileproof.so.0");
  files.installed(simulator);
  std::string standIns;
  for (const StandIn &each : standInsFor(pipeline.module(), request.arguments))
    standIns += cat(files.withContents(each.contents), " ", each.pattern, "\n");

  std::optional<HostProgram> built(std::in_place);
  ChildCommand command = commandOf(request, *built);
  // A library that is preloaded takes the place of any other with its name,
  // wherever the executable says to look. An interpreter loads it through
  // pyxrt.
  command.variables = {
      prepended("LD_PRELOAD",
                isPython(request) ? preloaded : cat(preloaded, ":", xrt)),
      prepended("PYTHONPATH", root + "/python"),
      prepended("ASAN_OPTIONS", "verify_asan_link_order=0"),
      cat(libraryVariable, "=", simulator),
      cat(standInsVariable, "=", standIns),
      cat(Handover::variable, "=", files.withContents(handover.json()))};
  llvm::Expected<pid_t> child = startChild(command);
  // Now nothing stays behind, however this process ends.
  built.reset();
  if (!child)
    throw UsageError(cat("cannot run '", request.program.front(),
                         "': ", toString(child.takeError())));
  XrtEnding ending = {orThrow(waitForChild(*child))};

  auto results = orThrow(readText(handover.results, maxBinaryBytes));
  auto count = [&](Handover::Result result) {
    return results->getBuffer().count(static_cast<char>(result));
  };
  auto has = [&](Handover::Result result) { return count(result) > 0; };
  ending.leftExpectations =
      !options.load.expected.empty() &&
      count(Handover::Result::EndsComparing) <
          std::max<size_t>(count(Handover::Result::BeginsComparing), 1);
  ending.hadUsageError = has(Handover::Result::Unusable);
  if (has(Handover::Result::Faulty))
    ending.verdict = Report::Verdict::Faulty;
  else if (has(Handover::Result::Undecided))
    ending.verdict = Report::Verdict::Undecided;
  // The loader's own message has only the first of them, and mangled.
  if (constexpr int loaderFailure = 127; ending.program.status == loaderFailure)
    std::ranges::set_difference(xrtSymbols(command.executable, false),
                                xrtSymbols(xrt, true),
                                std::back_inserter(ending.missingCalls));
  return ending;
}

} // namespace tileproof::npu
