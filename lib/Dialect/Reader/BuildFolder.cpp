// Finds the design among the files that mlir-aie leaves in a folder.

#include "Dialect/Reader/Reader.h"

#include "Support/Wording.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace tileproof {

/// The folder's entries with the given ending, in order of name.
static llvm::Expected<std::vector<std::string>>
entriesOf(const std::string &folder, llvm::StringRef ending) {
  std::vector<std::string> entries;
  std::error_code error;
  for (fs::directory_iterator each(folder, error), end; each != end && !error;
       each.increment(error))
    if (llvm::StringRef(each->path()).ends_with(ending))
      entries.push_back(each->path());
  if (error)
    return llvm::createStringError(
        cat("cannot read '", folder, "': ", error.message()));
  llvm::sort(entries);
  return entries;
}

static llvm::Expected<std::string> choose(const std::string &folder,
                                          llvm::ArrayRef<std::string> files) {
  // IRON's input, then the stages of aiecc in the order that it writes them.
  // Some versions put the device's name in front.
  for (llvm::StringRef known :
       {"aie.mlir", "input.mlir", "placed.mlir", "input_with_addresses.mlir",
        "input_physical.mlir", "physical_with_elfs.mlir"})
    for (const std::string &file : files)
      if (path::filename(file) == known ||
          (known.contains('_') && file.ends_with(cat("_", known))))
        return file;
  if (files.size() == 1)
    return files.front();
  return llvm::createStringError(
      cat("'", folder, "' holds ", files.size(), " .mlir files, such as '",
          path::filename(files.front()), "'; pass the one that is the design"));
}

llvm::Expected<std::string> findDesign(const std::string &folder) {
  auto files = entriesOf(folder, ".mlir");
  if (!files)
    return files.takeError();
  llvm::erase_if(*files, [](const std::string &each) {
    return !fs::is_regular_file(each);
  });
  if (!files->empty())
    return choose(folder, *files);

  auto projects = entriesOf(folder, ".prj");
  if (!projects)
    return projects.takeError();
  if (projects->size() == 1 && path::extension(folder) != ".prj" &&
      fs::is_directory(projects->front()))
    return findDesign(projects->front());
  return llvm::createStringError(cat(
      "'", folder, "' holds no .mlir file; pass one entry of IRON's cache, ",
      "or the .prj folder that aiecc writes"));
}

} // namespace tileproof
