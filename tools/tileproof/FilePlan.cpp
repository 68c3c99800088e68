#include "FilePlan.h"

#include "Choice.h"
#include "Host/DesignInterface.h"
#include "Support/Files/ArrayFile.h"
#include "Support/Wording.h"
#include "tileproof/Device.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

namespace tileproof {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

/// That of the file behind a path, or behind the stream for "-".
fs::file_status statusBehind(const std::string &path, int stream) {
  fs::file_status status;
  std::ignore =
      path == "-" ? fs::status(stream, status) : fs::status(path, status);
  return status;
}

bool isOneFile(const fs::file_status &a, const fs::file_status &b) {
  return fs::exists(a) && fs::exists(b) && fs::equivalent(a, b);
}

/// A terminal and /dev/null serve any number of uses.
bool shareStream(const std::string &a, const std::string &b, int stream) {
  fs::file_status status = statusBehind(a, stream);
  return (a == "-" && b == "-") ||
         (status.type() != fs::file_type::character_file &&
          isOneFile(status, statusBehind(b, stream)));
}

bool hasEnding(StringRef path, std::initializer_list<StringRef> endings) {
  return llvm::is_contained(endings, llvm::sys::path::extension(path).lower());
}

bool startsWith(const std::string &path, StringRef start) {
  auto head = llvm::MemoryBuffer::getFileSlice(path, start.size(), 0);
  return head && (*head)->getBuffer().equals_insensitive(start);
}

/// What is wrong with replacing a file that has contents, if anything.
StringRef objection(const std::string &path, Contents contents) {
  llvm::SmallString<128> real;
  std::ignore = fs::real_path(path, real);
  if (contents == Contents::HostInterface &&
      (llvm::sys::path::filename(real) == "aie_inc.cpp" ||
       startsWith(path, interfaceHeading)))
    return "";
  if (contents != Contents::Design && hasEnding(real, {".mlir", ".mlirbc"}))
    return "a design";
  if (hasEnding(real, {".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hh", ".hpp",
                       ".hxx", ".inc", ".py", ".visaasm"}))
    return "a source file";
  if (contents == Contents::HostInterface)
    return "no aie_inc.cpp";
  if (contents == Contents::Page && !hasEnding(real, {".html", ".htm"}) &&
      !startsWith(path, "<!doctype html"))
    return "no HTML page";
  return "";
}

} // namespace

void FilePlan::reads(const std::string &path, Contents contents) {
  if (!path.empty())
    inputs.push_back({"", path, contents});
}

void FilePlan::reads(const Choice &choice) {
  reads(choice.instructions);
  reads(choice.profile.capture);
}

void FilePlan::writes(const std::string &option, const std::string &path,
                      Contents contents) {
  if (!path.empty())
    outputs.push_back({option, path, contents});
}

void FilePlan::uses(const LoadOptions &load) {
  for (const auto &[name, path] : load.expected)
    reads(path);
  for (const auto &[name, path] : load.dumps)
    writes(cat("--dump=", name), path, Contents::Binary);
  writes("--coverage", load.coverage);
}

bool FilePlan::isOutput(const std::string &path) const {
  return path != "-" && llvm::any_of(outputs, [&](const File &output) {
           return output.path == path || fs::equivalent(output.path, path);
         });
}

bool FilePlan::usesStandardOutput() const {
  return llvm::any_of(outputs, [](const File &output) {
    return shareStream(output.path, "-", STDOUT_FILENO);
  });
}

llvm::Error FilePlan::check(const File &output) const {
  const auto &[option, path, contents] = output;
  if (contents == Contents::Page && path == "-")
    return llvm::createStringError(
        option + " needs a file, as standard output has other results");
  fs::file_status status = statusBehind(path, STDOUT_FILENO);
  if (fs::is_regular_file(status)) {
    for (const File &input : inputs)
      if ((contents != Contents::Argument || input.contents != contents ||
           path == "-") &&
          isOneFile(status, statusBehind(input.path, STDIN_FILENO)))
        return llvm::createStringError(cat(
            option, " would replace the input ",
            input.path == "-" ? path : input.path, "; choose another name"));
    StringRef what =
        path == "-" || status.getSize() == 0 ? "" : objection(path, contents);
    if (!what.empty())
      return llvm::createStringError(
          cat(option, " would replace ", path, ", which is ", what,
              "; choose another name, or remove that file first"));
  }
  std::optional<StringRef> format = otherFormatOf(path);
  if (format && contents == Contents::Argument)
    return llvm::createStringError(
        cat(option, ": the name ", path, " says that the file is ", *format,
            ", but an argument is saved as .npy, or as raw bytes under a name "
            "such as .bin"));
  if (format && (contents == Contents::Binary || *format != "text"))
    return llvm::createStringError(
        cat(option, ": the name ", path, " says that the file is ", *format,
            ", which this format is not; choose another name or format"));
  return llvm::Error::success();
}

llvm::Error FilePlan::check() const {
  if (std::ranges::count(inputs, "-", &File::path) > 1)
    return llvm::createStringError(
        "standard input can be read for only one file");
  std::vector<std::string> paths;
  for (const File &output : outputs) {
    if (llvm::Error error = check(output))
      return error;
    paths.push_back(output.path);
  }
  if (llvm::Error error = checkOutputs(paths))
    return error;
  for (auto [index, output] : llvm::enumerate(outputs))
    for (const File &earlier : llvm::ArrayRef(outputs).take_front(index))
      if (shareStream(earlier.path, output.path, STDOUT_FILENO))
        return llvm::createStringError(
            cat(earlier.option, " and ", output.option, " would both go to ",
                output.path == "-" ? "standard output" : output.path));
  return llvm::Error::success();
}

} // namespace tileproof
