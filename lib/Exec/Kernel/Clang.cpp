// Chooses the flags that kernels are compiled with, and runs clang.

#include "Exec/Kernel/Clang.h"

#include "Exec/Kernel/ClangInquiry.h"
#include "Exec/Kernel/ClangProcess.h"
#include "Exec/Kernel/ClangSearch.h"
#include "Exec/Kernel/KernelCache.h"
#include "Exec/Kernel/Lookups.h"
#include "Exec/Kernel/NativeCode.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <array>

namespace tileproof {
namespace {

/// The user's flags follow these, and so override them. docs/kernels.md has the
/// measurements behind the optimisation flags.
constexpr std::array commonFlags = {
    "-O3",
#ifdef __x86_64__
    "-march=native",
#else
    "-mcpu=native",
#endif
    // The code is examined as it was written, and optimised afterwards.
    "-gline-tables-only",
    "-Xclang",
    "-disable-llvm-passes",
    // As mlir-aie compiles kernels.
    "-DNDEBUG",
    "-ffp-contract=off",
    "-fsigned-char",
    // Kernels read one type through a pointer to another as a matter of course.
    "-fno-strict-aliasing",
    "-fPIC",
    "-fno-semantic-interposition",
    // A large frame must not step over the guard page of a fiber's stack.
    "-fstack-clash-protection",
    // Older compilers do not know all of the warnings below.
    "-Wno-unknown-warning-option",
    // Loop pragmas were meant for another processor, and no vector is passed to
    // code that another compiler made.
    "-Wno-pass-failed",
    "-Wno-psabi",
    // StructLayout.h gives members the chip's alignment.
    "-Wno-address-of-packed-member",
    // Kernels define the architecture's macros again.
    "-Wno-macro-redefined",
};

constexpr std::array cxxFlags = {
    "-std=c++20",
    "-fno-exceptions",
    // A core never ends, and its code is unloaded before the program exits.
    "-fno-c++-static-destructors",
    // A core's statics are its own, and it may change threads inside one's
    // initialiser.
    "-fno-threadsafe-statics",
    // The AI Engine's compilers accept these.
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-unknown-attributes",
    "-Wno-empty-body",
    "-Wno-parentheses",
};

std::vector<std::string> macrosOf(const Architecture &architecture) {
  return {"-D__AIENGINE__",
          "-D__AIECC__",
          cat("-D__", architecture.name, "__"),
          cat("-D__AIE_ARCH__=", architecture.version),
          cat("-D__AIEARCH__=", architecture.version),
          cat("-DTILEPROOF_CASCADE_BYTES=", architecture.cascadeBytes),
          cat("-DTILEPROOF_VECTOR_ALIGNMENT=", architecture.vectorAlignment)};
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

} // namespace

llvm::Expected<ClangCommand>
ClangCommand::create(const std::string &source, const KernelOptions &options) {
  if (!llvm::is_contained(kernelExtensions,
                          llvm::sys::path::extension(source).lower()))
    return cannotCompile(source, "a kernel is C or C++ source, in a file whose "
                                 "name ends in .c, .cc, .cpp or .cxx");
  for (llvm::StringRef flag : options.flags)
    if (flag.ends_with("-coverage") || flag == "-fprofile-arcs" ||
        flag.starts_with("-fprofile-instr-generate"))
      return cannotCompile(source,
                           cat("the flag ", flag,
                               " does not work on kernels; give tileproof "
                               "--coverage=FILE.info in its place"));
  ClangCommand command;
  if (llvm::Error error = findClang(source).moveInto(command.program))
    return error;
  command.source = source;
  command.userFlags = options.flags;
  command.ownFlags = macrosOf(options.architecture);
  llvm::append_range(command.ownFlags, commonFlags);
  if (!command.isC())
    llvm::append_range(command.ownFlags, cxxFlags);
  return command;
}

bool ClangCommand::isC() const { return source.ends_with(".c"); }

ClangCommand ClangCommand::with(llvm::ArrayRef<std::string> more) const {
  ClangCommand command = *this;
  llvm::append_range(command.ownFlags, more);
  return command;
}

ClangCommand ClangCommand::reading(std::map<std::string, std::string> texts,
                                   std::vector<std::string> guards) const {
  ClangCommand command = *this;
  command.replacements = std::move(texts);
  command.guards = std::move(guards);
  return command;
}

ClangCommand ClangCommand::precompiling(const std::string &header) const {
  ClangCommand command = *this;
  command.source = header;
  command.precompiles = true;
  command.userFlags.clear();
  command.replacements.clear();
  command.guards.clear();
  for (size_t i = 0; i < userFlags.size(); ++i) {
    llvm::StringRef flag = userFlags[i];
    // The header must agree on a macro that our own flags define.
    if (flag == "-UNDEBUG" ||
        !llvm::any_of(
            std::array{"-D", "-U", "-I", "-W", "-isystem", "-iquote",
                       "-include"},
            [&](const char *start) { return flag.consume_front(start); }))
      command.userFlags.push_back(userFlags[i]);
    else if (flag.empty())
      ++i;
  }
  // The cache compares the inputs' contents, and their dates do not count.
  return command.with({"-Xclang", "-fno-pch-timestamp"});
}

std::vector<std::string> ClangCommand::words() const {
  std::vector<std::string> all = {program, isC() ? "-xc" : "-xc++"};
  llvm::append_range(all, ownFlags);
  llvm::append_range(all, userFlags);
  if (precompiles)
    all.emplace_back("-xc++-header");
  else
    llvm::append_values(all, "-c", "-emit-llvm");
  return all;
}

std::optional<std::vector<std::string>>
ClangSetup::pathsBehind(const ClangOutput &output) const {
  if (!folders || output.inputs.empty())
    return std::nullopt;
  return pathsLookedAt(output.inputs, *folders);
}

llvm::Expected<ClangSetup> ClangCommand::inquire() const {
  std::vector<std::string> all = words();
  ClangSetup setup = {all, {}, {}, {}};
  llvm::append_values(setup.identity, source, describeHost());
  if (precompiles)
    all.emplace_back("-fsyntax-only");
  llvm::Expected<std::string> answer = askClang(all);
  if (!answer)
    return answer.takeError();
  setup.version = versionOf(*answer);
  if (setup.version && !isSupportedClang(*setup.version))
    return unsupportedClang(program, *setup.version);
  if (!isUntraceable(*answer) &&
      !llvm::StringRef(*answer).contains("__has_include"))
    setup.folders = searchPathOf(*answer);

  std::vector<std::string> said = wordsOfAnswer(*answer);
  said.push_back(program);
  for (const std::string &flag : userFlags)
    if (flag.starts_with('@'))
      setup.files.push_back(flag.substr(1));
  for (llvm::StringRef word : said) {
    // Paths are looked up anew, so one entry serves every working folder.
    if (word.contains("-compilation-dir="))
      continue;
    setup.identity.push_back(word.str());
    for (llvm::StringRef path : {word, word.split('=').second}) {
      // Most words are flags, or features of the processor.
      if (path.empty() || path.starts_with('-') || path.starts_with('+'))
        continue;
      if (std::optional<llvm::sys::TimePoint<>> changed =
              lastChangeOf(path.str())) {
        setup.files.push_back(path.str());
        setup.identity.push_back(cat(changed->time_since_epoch().count()));
      }
    }
  }
  return setup;
}

llvm::Expected<ClangOutput>
ClangCommand::run(llvm::StringRef precompiled) const {
  llvm::Expected<TemporaryFolder> folder = TemporaryFolder::create();
  if (!folder)
    return folder.takeError();
  llvm::Expected<std::string> argument = sourceArgument(source, *folder);
  if (!argument)
    return argument.takeError();
  std::vector<std::string> all = words();
  llvm::append_values(all, *argument, "-o", folder->pathOf("code"), "-MD",
                      "-MT", "kernel", "-MF", folder->pathOf("rule"));
  // The user's -MMD would leave system headers out.
  llvm::append_values(all, "-Xclang", "-sys-header-deps");
  if (!precompiled.empty()) {
    llvm::Expected<std::string> header =
        folder->write("prelude.pch", precompiled);
    if (!header)
      return header.takeError();
    llvm::append_values(all, "-include-pch", *header);
  }
  for (const auto &[number, file] : llvm::enumerate(replacements)) {
    llvm::Expected<std::string> path =
        folder->write(cat("replacement", number), file.second);
    if (!path)
      return path.takeError();
    llvm::append_values(
        all, "-Xclang", "-remap-file", "-Xclang",
        cat(file.first.starts_with('@') ? "./" : "", file.first, ";", *path));
  }
  llvm::append_range(all, guards);
  std::string failure = toString(runClang(all, *folder, folder->pathOf("log")));

  ClangOutput output = {folder->read("code"), folder->read("log"),
                        parsePrerequisites(folder->read("rule"))};
  std::erase_if(output.inputs, [&](const std::string &input) {
    return input.starts_with(folder->pathOf(""));
  });
  if (failure.empty() && !output.code.empty())
    return output;
  if (failure.empty())
    failure = cat(llvm::sys::path::filename(program), " made no code");
  std::string why = cat(failure, "\n", output.diagnostics);
  return llvm::createStringError(llvm::StringRef(why).rtrim());
}

} // namespace tileproof
