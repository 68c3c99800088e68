#include "Dialect/Reader/OtherFiles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace tileproof {

static bool looksLikePython(const SourceText &source) {
  if (StringRef(source.name()).ends_with_insensitive(".py"))
    return true;
  return llvm::any_of(llvm::split(source.text(), '\n'), [](StringRef line) {
    return line.starts_with("import ") || line.starts_with("def ") ||
           (line.starts_with("from ") && line.contains(" import "));
  });
}

static bool isNamedAsCOrCpp(const SourceText &source) {
  std::string ending = llvm::sys::path::extension(source.name()).lower();
  return llvm::is_contained<StringRef>({".c", ".cc", ".cpp", ".cxx"}, ending);
}

std::optional<std::string> describeOtherFile(const SourceText &source) {
  StringRef text = source.text();
  std::string compiled = ", not MLIR; pass the .mlir file that it was compiled "
                         "from, or the build folder";
  if (text.starts_with("xclbin"))
    return "this is an xclbin, a compiled design" + compiled;
  if (text.starts_with("\177ELF"))
    return "this is an ELF file" + compiled;
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    return "this file is UTF-16, as the '>' of Windows PowerShell writes it; "
           "save it as UTF-8";
  if (text.starts_with("\x93NUMPY"))
    return "this is a NumPy array, not MLIR; give data to 'tileproof run "
           "DESIGN' with --in=N=FILE";
  if (text.contains('\0'))
    return "this is a binary file" + compiled;
  if (isNamedAsCOrCpp(source))
    return "this is C or C++ source, not MLIR; name the design's .mlir file "
           "first, then a host program, and give kernels with --kernel=FILE";
  if (looksLikePython(source))
    return "this is a Python script, not MLIR; run it with 'tileproof python "
           "SCRIPT', or if it prints its design, run 'python SCRIPT | "
           "tileproof check -'";
  return std::nullopt;
}

} // namespace tileproof
