#include "Driver/Choosing.h"

#include "Elaborate/Sequence/EntryPoints.h"
#include "Elaborate/Sequence/Parameters.h"
#include "Sim/InstructionStream.h"
#include "Support/Wording.h"

#include "mlir/Support/DebugStringHelper.h"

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

llvm::Error checkParameters(ModuleOp module, const SessionOptions &choice) {
  if (choice.parameters.empty())
    return llvm::Error::success();
  SmallVector<aiex::ParameterOp> all;
  module.walk([&](aiex::ParameterOp op) { all.push_back(op); });
  for (const auto &[name, text] : choice.parameters) {
    auto *found = llvm::find_if(
        all, [&](aiex::ParameterOp op) { return op.getSymName() == name; });
    if (found == all.end())
      return noSuch("scratchpad parameter", name, all);
    if (!parseParameter(*found, text))
      return llvm::createStringError(cat("--parameter: @", name, " is an ",
                                         debugString(found->getType()),
                                         ", which cannot be '", text, "'"));
  }
  return llvm::Error::success();
}

} // namespace

SmallVector<aie::DeviceOp> devicesOf(ModuleOp module) {
  SmallVector<aie::DeviceOp> all;
  module.walk<WalkOrder::PreOrder>([&](aie::DeviceOp device) {
    all.push_back(device);
    return WalkResult::skip();
  });
  return all;
}

llvm::Expected<SmallVector<aie::DeviceOp>>
chooseDevices(ModuleOp module, const SessionOptions &choice,
              Following following) {
  SmallVector<aie::DeviceOp> all = devicesOf(module);
  StringRef name = choice.device.empty() ? "main" : bare(choice.device);
  SmallVector<aie::DeviceOp> chosen = llvm::filter_to_vector(
      all, [&](aie::DeviceOp device) { return device.getSymName() == name; });
  if (chosen.empty() && !choice.device.empty())
    return noSuch("device", name, all);
  if (following == Following::EveryEntry && choice.device.empty() &&
      choice.sequence.empty() && choice.instructions.empty())
    chosen = entryDevices(all);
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
      return llvm::createStringError(
          cat("--scalar: the sequence has no integer argument ", number,
              "; its arguments are counted from 0"));
  if (llvm::Error error = checkParameters(module, choice))
    return error;
  if (!choice.instructions.empty() && chosen.size() > 1)
    return llvm::createStringError(
        "--insts: no device is named main; choose one with --device=NAME");
  return chosen;
}

llvm::Expected<aie::DeviceOp> chooseDevice(ModuleOp module,
                                           const SessionOptions &choice) {
  auto devices = chooseDevices(module, choice);
  if (!devices)
    return devices.takeError();
  if (devices->size() != 1)
    return llvm::createStringError(
        devices->empty()
            ? "there is no 'aie.device' to run"
            : "no device is named main; choose one with --device=NAME");
  return devices->front();
}

llvm::Error replaceInstructions(Design &design, StringRef stream) {
  std::vector<Load> loads;
  for (const Instruction &instruction : design.sequence.instructions)
    if (const auto *load = std::get_if<Load>(&instruction.action))
      loads.push_back(*load);
  auto read = readInstructionStream(stream, *design.configuration.device, loads,
                                    design.scratchpad);
  if (!read)
    return read.takeError();
  design.sequence.instructions = std::move(read->instructions);
  if (read->unsupported) {
    read->unsupported->at = design.sequence.at;
    design.unsupported.add(*read->unsupported);
  }
  return llvm::Error::success();
}

CompilerChoice compilerChoice(const SessionOptions &choice) {
  return {parseCompilerVersion(choice.compiler),
          {choice.allocationScheme, choice.controlOverlay, choice.packetFifos,
           choice.dynamicFifos}};
}

ElaborationOptions elaborationOptions(const SessionOptions &choice) {
  return {bare(choice.sequence).str(), choice.scalars, choice.parameters,
          /*parametersAreZero=*/false, !choice.instructions.empty()};
}

CheckOptions checkOptions(const SessionOptions &choice) {
  CheckOptions options = {choice.dispatches};
  options.budget = choice.budget.value_or(options.budget);
  options.skipsRepeats = !choice.takesEveryStep;
  return options;
}

} // namespace tileproof
