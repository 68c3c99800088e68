#include "Host/Xrt/CallSite.h"

#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Support/FileSystem.h"

#include <climits>

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

namespace tileproof::npu {
namespace {

/// It has no destructor, as exit handlers run after a thread's have.
thread_local std::array<char, PATH_MAX> interpretedSite = {};

/// XRT's headers and the C++ library's are compiled into the program.
bool isLibraryHeader(llvm::StringRef file) {
  return file.contains("/include/xrt/") || file.contains("/include/c++/") ||
         file.starts_with("/usr/include/");
}

} // namespace

void setInterpretedCallSite(std::string_view place) {
  interpretedSite[place.copy(interpretedSite.data(), PATH_MAX - 1)] = 0;
}

bool isInterpreted() { return interpretedSite.front() != 0; }

std::string describeCallSite() {
  if (isInterpreted())
    return cat("at ", interpretedSite.data());
  constexpr size_t mostFrames = 64;
  constexpr size_t mostPlaces = 2;
  std::array<void *, mostFrames> frames = {};
  size_t depth = backtrace(frames.data(), frames.size());
  llvm::SmallString<128> here;
  std::ignore = llvm::sys::fs::current_path(here);
  here += "/";

  llvm::symbolize::LLVMSymbolizer symbolizer;
  std::vector<std::string> places;
  std::string function;
  for (void *frame : std::span(frames).first(depth)) {
    Dl_info unused;
    link_map *map = nullptr;
    // Only the executable has no name. Its file may have been removed.
    if (!dladdr1(frame, &unused, reinterpret_cast<void **>(&map),
                 RTLD_DL_LINKMAP) ||
        *map->l_name != 0)
      continue;
    // A frame has the address after its call.
    uint64_t address = reinterpret_cast<uintptr_t>(frame) - map->l_addr - 1;
    auto inlined = llvm::expectedToOptional(
        symbolizer.symbolizeInlinedCode("/proc/self/exe", {address}));
    for (uint32_t i = 0; inlined && i < inlined->getNumberOfFrames(); ++i) {
      const llvm::DILineInfo &line = inlined->getFrame(i);
      llvm::StringRef file = line.FileName;
      if (function.empty() &&
          line.FunctionName != llvm::DILineInfo::BadString &&
          !llvm::StringRef(line.FunctionName).contains("xrt::"))
        function = line.FunctionName;
      if (line.Line == 0 || isLibraryHeader(file) ||
          places.size() == mostPlaces)
        continue;
      file.consume_front(here);
      file.consume_front("./");
      places.push_back(cat(file, ":", line.Line));
    }
  }
  if (!places.empty())
    return "at " + llvm::join(places, ", called from ");
  return cat("in ", function.empty() ? "the program" : function,
             "; compile it with -g to see the line");
}

} // namespace tileproof::npu
