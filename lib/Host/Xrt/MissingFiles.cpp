#include "Host/Xrt/MissingFiles.h"

#include "Driver/Choosing.h"
#include "Elaborate/Sequence/Parameters.h"
#include "Host/Xrt/Handover.h"
#include "Support/Wording.h"

#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/Regex.h"

namespace tileproof::npu {
namespace {

/// The table that aiecc writes for a host: a count, then a line for each.
std::string parameterTable(mlir::ModuleOp module) {
  std::string lines;
  uint32_t count = 0;
  module.walk([&](aiex::ParameterOp parameter) {
    lines += cat(parameter.getSymName(), " ",
                 parameter.getStateTableIdx().value_or(count++), " ",
                 mlir::debugString(parameter.getType()),
                 isForCores(parameter) ? " core\n" : " addr\n");
  });
  return count == 0 ? "" : cat(count, "\n", lines);
}

} // namespace

std::optional<std::string>
valueOfOption(llvm::ArrayRef<std::string> arguments,
              llvm::ArrayRef<llvm::StringRef> names) {
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    auto [name, value] = llvm::StringRef(argument).split('=');
    if (!llvm::is_contained(names, name))
      continue;
    if (!value.empty())
      return value.str();
    if (index + 1 < arguments.size())
      return arguments[index + 1];
  }
  return std::nullopt;
}

llvm::SmallVector<aie::RuntimeSequenceOp> allSequences(mlir::ModuleOp module) {
  llvm::SmallVector<aie::RuntimeSequenceOp> all;
  for (aie::DeviceOp device : devicesOf(module))
    llvm::append_range(all, device.getOps<aie::RuntimeSequenceOp>());
  return all;
}

std::vector<StandIn> standInsFor(mlir::ModuleOp module,
                                 llvm::ArrayRef<std::string> arguments) {
  auto withWord = [](const std::string &word, const char *endings) {
    return cat("(^|[/_.-])", word, "([_.-][^/]*)?\\.(", endings, ")$");
  };
  const std::string instructions = "inst(s|rs?|ructions?)?[0-9]*";
  std::vector<StandIn> all;
  if (std::string table = parameterTable(module); !table.empty())
    all.push_back({"(^|/)params\\.txt$", table});

  // Where a device has several sequences, the name of a file may say which.
  for (auto [index, sequence] : llvm::enumerate(allSequences(module))) {
    auto device = llvm::cast<aie::DeviceOp>(sequence->getParentOp());
    if (index >= UINT8_MAX ||
        llvm::hasSingleElement(device.getOps<aie::RuntimeSequenceOp>()))
      continue;
    std::string name = llvm::Regex::escape(sequence.getSymName());
    std::string word =
        cat("(", instructions, "[_.-]", name, "|", name, "[_.-]", instructions,
            "|", llvm::Regex::escape(device.getSymName()), "_", name, ")");
    all.push_back(
        {cat("(^|[/_.-])", word, "\\.(bin|txt)$"), standInContents(index + 1)});
  }

  all.push_back({cat(withWord(instructions, "bin|txt"), "|",
                     withWord("(seq|ctrlpkt)", "bin"), "|\\.(xclbin|elf)$"),
                 standInContents()});
  // By itself, -i may well name an input.
  std::optional<std::string> xclbin =
      valueOfOption(arguments, {"-x", "--xclbin"});
  for (const std::optional<std::string> &path :
       {xclbin, valueOfOption(arguments, {"--instr", "--insts"}),
        xclbin ? valueOfOption(arguments, {"-i"}) : std::nullopt})
    if (path)
      all.push_back(
          {cat("^", llvm::Regex::escape(*path), "$"), standInContents()});
  llvm::erase_if(all, [](const StandIn &each) {
    return llvm::is_contained(each.pattern, '\n');
  });
  return all;
}

} // namespace tileproof::npu
