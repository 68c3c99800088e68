#include "Host/Xrt/Handover.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/JSON.h"

namespace tileproof::npu {

/// No real stream starts so, as its version would be 15.
constexpr uint32_t standInWord = 0x7E1E0F00;
constexpr size_t standInDigits = 8;

std::string Handover::json() const {
  std::string text;
  llvm::raw_string_ostream(text)
      << llvm::json::Value(llvm::json::Object{{"options", options.json()},
                                              {"folder", folder},
                                              {"designName", designName},
                                              {"design", design},
                                              {"results", results},
                                              {"kernels", kernels}});
  return text;
}

llvm::Expected<Handover> Handover::fromJson(llvm::StringRef text) {
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(text);
  if (!value)
    return value.takeError();
  llvm::json::Path::Root root;
  llvm::json::ObjectMapper fields(*value, root);
  Handover read;
  std::string options;
  if (!fields || !fields.map("options", options) ||
      !fields.map("folder", read.folder) ||
      !fields.map("designName", read.designName) ||
      !fields.map("design", read.design) ||
      !fields.map("results", read.results) ||
      !fields.map("kernels", read.kernels))
    return root.getError();
  read.options = SavedOptions::fromJson(options);
  return read;
}

std::string standInContents(uint8_t sequence) {
  std::string line = llvm::utohexstr(standInWord | sequence) + "\n";
  return line + line + line + line;
}

std::optional<uint8_t> readStandIn(std::string_view bytes) {
  uint32_t word = 0;
  if (bytes.size() < standInDigits)
    return std::nullopt;
  if (!llvm::to_integer(bytes.substr(0, standInDigits), word, 16))
    word = llvm::support::endian::read32le(bytes.data());
  return (word & ~uint32_t{UINT8_MAX}) == standInWord
             ? std::optional<uint8_t>(word)
             : std::nullopt;
}

} // namespace tileproof::npu
