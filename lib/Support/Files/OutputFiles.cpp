// Each file is written as a draft in its own folder, and the drafts are then
// renamed over the files.

#include "Support/Files/OutputFiles.h"

#include "Support/Files/RemoveOnExit.h"
#include "Support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

#include <deque>
#include <filesystem>
#include <optional>
#include <unistd.h>

namespace tileproof {
namespace {

namespace fs = llvm::sys::fs;

llvm::Error cannotWrite(const std::string &path, const std::string &why) {
  if (path == "-")
    return llvm::createStringError("cannot write standard output: " + why);
  return llvm::createStringError(cat("cannot write '", path, "': ", why));
}

/// What a path stands for.
struct Destination {
  /// The file to replace, with links followed. Empty for a device or a pipe.
  std::filesystem::path file = {};
  /// Those of the file, if it exists.
  std::optional<fs::perms> permissions = {};
  /// Set for standard output and error, wherever they are redirected to.
  llvm::raw_fd_ostream *standard = nullptr;
};

llvm::raw_fd_ostream *standardStream(const fs::file_status &status) {
  auto isOpenAs = [&](int descriptor) {
    fs::file_status open;
    return !fs::status(descriptor, open) && fs::equivalent(status, open);
  };
  if (isOpenAs(STDOUT_FILENO))
    return &llvm::outs();
  return isOpenAs(STDERR_FILENO) ? &llvm::errs() : nullptr;
}

/// Follows links, also to a file that does not exist yet.
std::filesystem::path followLinks(std::filesystem::path path) {
  std::error_code notLink;
  for (;;) {
    std::filesystem::path target = std::filesystem::read_symlink(path, notLink);
    if (notLink)
      return path;
    path = path.parent_path() / target;
  }
}

llvm::Expected<Destination> locate(const std::string &path) {
  if (path == "-")
    return Destination{.standard = &llvm::outs()};
  if (path.empty())
    return cannotWrite(path, "the name is empty");

  Destination destination;
  fs::file_status status;
  std::error_code error = fs::status(path, status);
  if (!error) {
    if (fs::is_directory(status))
      return cannotWrite(path, "it is a folder");
    if (llvm::raw_fd_ostream *stream = standardStream(status))
      return Destination{.standard = stream};
    if (std::error_code denied = fs::access(path, fs::AccessMode::Write))
      return cannotWrite(path, denied.message());
    if (!fs::is_regular_file(status))
      return destination;
    destination.permissions = status.permissions();
  } else if (error != std::errc::no_such_file_or_directory) {
    // Among these is a cycle of links.
    return cannotWrite(path, error.message());
  }

  std::filesystem::path file = followLinks(path);
  std::filesystem::path named =
      file.has_parent_path() ? file.parent_path() : ".";
  std::filesystem::path folder = std::filesystem::canonical(named, error);
  if (error)
    return cannotWrite(path, cat("there is no folder '", named.string(), "'"));
  if (std::error_code denied =
          fs::access(folder.string(), fs::AccessMode::Write))
    return cannotWrite(path, cat("no file can be made in '", named.string(),
                                 "': ", denied.message()));
  destination.file = folder / file.filename();
  return destination;
}

llvm::Expected<std::vector<Destination>>
locateAll(llvm::ArrayRef<std::string> paths) {
  std::vector<Destination> destinations;
  for (const std::string &path : paths) {
    llvm::Expected<Destination> next = locate(path);
    if (!next)
      return next.takeError();
    for (auto [earlier, earlierPath] : llvm::zip(destinations, paths))
      if (!next->file.empty() && earlier.file == next->file)
        return cannotWrite(path, cat("another output, '", earlierPath,
                                     "', goes to the same file"));
    destinations.push_back(std::move(*next));
  }
  return destinations;
}

/// Takes the stream's error, which it would otherwise abort on.
std::error_code takeError(llvm::raw_fd_ostream &out) {
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code writeTo(const std::string &path, fs::CreationDisposition how,
                        llvm::function_ref<void(llvm::raw_ostream &)> write) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error, how);
  if (error)
    return error;
  write(out);
  out.close();
  return takeError(out);
}

std::error_code writeStream(const Output &output,
                            const Destination &destination) {
  if (!destination.standard)
    return writeTo(output.path, fs::CD_OpenExisting, output.write);
  output.write(*destination.standard);
  destination.standard->flush();
  return takeError(*destination.standard);
}

std::string nameBeside(const std::filesystem::path &file) {
  // The folder is kept out of the pattern, as its name may hold a '%'.
  llvm::SmallString<32> name;
  fs::createUniquePath(".tileproof-%%%%%%%%%%%%%%%%", name, false);
  return file.parent_path() / name.c_str();
}

/// The new contents of a file, under a hidden name beside it.
class Draft {
public:
  Draft(const Output &output, const Destination &destination)
      : output(output), permissions(destination.permissions),
        file(destination.file.string()), draft(nameBeside(destination.file)) {}

  std::error_code write() const {
    return writeTo(draft.path(), fs::CD_CreateNew, [&](llvm::raw_ostream &out) {
      // Some file systems have no permissions to set.
      if (permissions)
        std::ignore = fs::setPermissions(draft.path(), *permissions);
      output.write(out);
    });
  }

  /// Replaces the file with this draft, and the others with theirs. If a later
  /// one fails, the file is put back.
  static llvm::Error replace(const std::deque<Draft> &drafts,
                             size_t index = 0) {
    if (index == drafts.size())
      return llvm::Error::success();
    const Draft &self = drafts[index];
    // Nothing can fail after the last, so its file need not be kept.
    bool keep = self.permissions && index + 1 < drafts.size();
    std::string kept = self.draft.path() + ".old";
    if (keep)
      if (std::error_code error = fs::rename(self.file, kept))
        return cannotWrite(self.output.path, error.message());

    std::error_code error = fs::rename(self.draft.path(), self.file);
    llvm::Error result = error ? cannotWrite(self.output.path, error.message())
                               : replace(drafts, index + 1);
    if (keep)
      std::ignore = result ? fs::rename(kept, self.file) : fs::remove(kept);
    else if (result && !error)
      std::ignore = fs::remove(self.file);
    return result;
  }

private:
  const Output &output;
  std::optional<fs::perms> permissions;
  std::string file;
  RemoveOnExit draft;
};

} // namespace

Output textOutput(std::string path, std::string contents) {
  return {std::move(path), [contents = std::move(contents)](
                               llvm::raw_ostream &out) { out << contents; }};
}

llvm::Error checkOutputs(llvm::ArrayRef<std::string> paths) {
  return locateAll(paths).takeError();
}

llvm::Error writeOutputs(llvm::ArrayRef<Output> outputs) {
  std::vector<std::string> paths;
  for (const Output &output : outputs)
    paths.push_back(output.path);
  auto destinations = locateAll(paths);
  if (!destinations)
    return destinations.takeError();

  std::deque<Draft> drafts;
  for (auto [output, destination] : llvm::zip(outputs, *destinations))
    if (!destination.file.empty())
      if (std::error_code error =
              drafts.emplace_back(output, destination).write())
        return cannotWrite(output.path, error.message());

  for (auto [output, destination] : llvm::zip(outputs, *destinations))
    if (destination.file.empty())
      if (std::error_code error = writeStream(output, destination))
        return cannotWrite(output.path, error.message());

  Uninterrupted whole;
  return Draft::replace(drafts);
}

} // namespace tileproof
