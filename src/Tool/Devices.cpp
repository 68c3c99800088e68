#include "Tool/Devices.h"

#include "Support/Wording.h"

using namespace mlir;

namespace tileproof {
namespace {

StringRef bare(StringRef symbol) {
  symbol.consume_front("@");
  return symbol;
}

template <typename Ops>
llvm::Error noSuch(const char *what, StringRef name, Ops &&all) {
  std::vector<std::string> names;
  for (auto op : all)
    names.push_back(cat("@", op.getSymName()));
  return llvm::createStringError(cat("there is no ", what, " @", name,
                                     names.empty() ? "" : ", only ",
                                     listed(names)));
}

} // namespace

llvm::Expected<SmallVector<aie::DeviceOp>> chooseDevices(ModuleOp module,
                                                         const Choice &choice) {
  SmallVector<aie::DeviceOp> all;
  module.walk<WalkOrder::PreOrder>([&](aie::DeviceOp device) {
    all.push_back(device);
    return WalkResult::skip();
  });
  StringRef name = choice.device.empty() ? "main" : bare(choice.device);
  SmallVector<aie::DeviceOp> chosen = llvm::filter_to_vector(
      all, [&](aie::DeviceOp device) { return device.getSymName() == name; });
  if (chosen.empty() && !choice.device.empty())
    return noSuch("device", name, all);
  if (chosen.empty())
    chosen = all;

  SmallVector<aie::RuntimeSequenceOp> sequences;
  for (aie::DeviceOp device : chosen)
    llvm::append_range(sequences, device.getOps<aie::RuntimeSequenceOp>());
  if (!choice.sequence.empty()) {
    auto other = [&](aie::RuntimeSequenceOp sequence) {
      return sequence.getSymName() != bare(choice.sequence);
    };
    if (llvm::all_of(sequences, other))
      return noSuch("sequence", bare(choice.sequence), sequences);
    llvm::erase_if(sequences, other);
    chosen =
        llvm::map_to_vector(sequences, [](aie::RuntimeSequenceOp sequence) {
          return cast<aie::DeviceOp>(sequence->getParentOp());
        });
  }
  for (auto [number, value] : choice.scalars)
    if (llvm::none_of(sequences, [&](aie::RuntimeSequenceOp sequence) {
          Region &body = sequence.getBody();
          return number < body.getNumArguments() &&
                 body.getArgument(number).getType().isIntOrIndex();
        }))
      return llvm::createStringError(cat("--scalar: argument ", number,
                                         " of the sequence is not an integer"));
  return chosen;
}

ElaborationOptions elaborationOptions(const Choice &choice) {
  return {bare(choice.sequence).str(), choice.scalars};
}

CheckOptions checkOptions(const Choice &choice) {
  CheckOptions options = {choice.dispatches};
  options.budget = choice.budget.value_or(options.budget);
  return options;
}

} // namespace tileproof
