#include "Host/Xrt/LoadedContext.h"

#include "Analysis/Hangs/Instructions.h"
#include "Dialect/IR/OpIds.h"
#include "Driver/Answers.h"
#include "Driver/ForeignInstructions.h"
#include "Host/StatusReport.h"
#include "Host/Xrt/LaunchFolder.h"
#include "Host/Xrt/MissingFiles.h"
#include "Sim/Parts.h"
#include "Support/Wording.h"

#include "llvm/Support/Endian.h"

namespace tileproof::npu {
namespace {

constexpr const char *startOfRun = "the program starts this run";

/// What the firmware reads of a buffer, and not a transfer.
std::string_view readByFirmware(const Window &window, size_t bytes,
                                const char *what, OpId at, FindingList &found) {
  CachedMemory &memory = memoryOf(window);
  bytes = std::min(bytes, window.bytes);
  if (memory.npuReads(window.offset, bytes) && found.findings().empty())
    withSyncAdvice(
        found.add(Rule::SyncMissing, at,
                  cat("the host has written ", what,
                      " with no sync, so the NPU may get the old contents")));
  memory.endDispatch();
  return {
      reinterpret_cast<const char *>(memory.forNpu().data() + window.offset),
      bytes};
}

/// What the findings of `run` come to, for a program that has these buffers.
FindingList forProgram(const FindingList &all,
                       std::span<const Argument> arguments) {
  FindingList told;
  for (const Silenced &silenced : all.silenced())
    told.addSilenced(silenced);
  for (const Finding &finding : all.findings()) {
    // Here that is `argument-not-set`.
    if (finding.rule == Rule::InputNotGiven)
      continue;
    Finding &added = told.add(finding);
    if (finding.rule != Rule::ResultNotAwaited ||
        finding.severity != Severity::Error)
      continue;
    // An incomplete result harms only a host that looks at it.
    for (auto [number, argument] : llvm::enumerate(arguments))
      if (argument.buffer.memory && !memoryOf(argument.buffer).isSeenByHost() &&
          llvm::is_contained(finding.parts, part::argument(number))) {
        memoryOf(argument.buffer).tellWhenSeen(finding);
        added.severity = Severity::Warning;
      }
  }
  return told;
}

OpId placeOf(aie::RuntimeSequenceOp sequence) {
  return sequence ? idOf(sequence) : OpId();
}

} // namespace

LoadedContext::LoadedContext(Simulation &simulation) : simulation(simulation) {
  simulation.contexts.push_back(this);
}

LoadedContext::~LoadedContext() {
  std::scoped_lock lock(simulation.reporter.mutex);
  std::erase(simulation.contexts, this);
  endComparisons("the program ends its context");
  current.reset();
  instances.clear();
}

void LoadedContext::endComparisons(const std::string &call) {
  if (!std::exchange(isComparing, false))
    return;
  for (const auto &[name, instance] : instances) {
    Report report = instance->device.finish();
    FindingList mismatches;
    for (const Finding &finding : report.internal().findings.findings())
      if (finding.rule == Rule::ResultMismatch)
        mismatches.add(finding);
    simulation.reporter.tell(mismatches, call);
  }
  simulation.reporter.record(Handover::Result::EndsComparing);
}

std::shared_ptr<Instance> LoadedContext::load(const std::string &device,
                                              bool keepsSequence) {
  LoadOptions options = simulation.options.load;
  options.keepsSequence = keepsSequence;
  auto loaded = std::make_unique<LoadedDesign>(simulation.pipeline,
                                               std::move(options), device);
  auto transfers = std::make_unique<HostTransfers>();
  auto made =
      std::make_shared<Instance>(Device(std::move(loaded)), transfers.get());
  orThrow(made->device.internal().observe(std::move(transfers)));
  return instances[device] = made;
}

bool LoadedContext::takeInstructions(const Command &command, Kernel &kernel,
                                     ProgramCall &call, FindingList &found) {
  constexpr size_t headerBytes = 16;
  constexpr size_t lengthAt = 12;
  OpId at = placeOf(simulation.kernels.sequenceOf(kernel));
  if (const Window &scratchpad = command.scratchpad; scratchpad.memory) {
    std::string_view words = readByFirmware(scratchpad, scratchpad.bytes,
                                            "the scratchpad", at, found);
    call.scratchpad.resize(words.size() / wordBytes);
    std::memcpy(call.scratchpad.data(), words.data(), words.size());
  }
  if (command.flow != Command::Flow::Xclbin)
    return true;
  const Window &buffer = command.arguments[1].buffer;
  if (!buffer.memory) {
    found
        .add(Rule::ArgumentNotSet, at,
             "the program has not given this run its instructions")
        .note({}, "pass their buffer as the run's argument 1");
    return false;
  }
  const char *what = "the run's instructions";
  std::string_view header =
      readByFirmware(buffer, headerBytes, what, at, found);
  if (std::optional<uint8_t> number = readStandIn(header)) {
    if (*number == 0)
      return true;
    auto all = allSequences(simulation.pipeline->module());
    if (*number <= all.size() &&
        llvm::cast<aie::DeviceOp>(all[*number - 1]->getParentOp())
                .getSymName() == kernel.device)
      kernel.sequence = all[*number - 1].getSymName();
    return true;
  }
  // The program has found no file, and goes on without.
  if (command.arguments[2].number == 0 &&
      header.find_first_not_of('\0') == std::string_view::npos)
    return true;
  // Programs count the length in words or in bytes, so the stream's own counts.
  size_t bytes = header.size() < headerBytes
                     ? 0
                     : llvm::support::endian::read32le(&header[lengthAt]);
  call.instructions =
      readByFirmware(buffer, std::max(bytes, headerBytes), what, at, found);
  if (current->stream == call.instructions)
    return true;
  std::optional<Finding> foreign = compareInstructions(
      *simulation.pipeline, kernel.device, *call.instructions,
      "build the instructions again from this design, or remove their file so "
      "that the design's sequence stands for it");
  if (foreign && found.add(*foreign).severity == Severity::Error)
    return false;
  current->stream = *call.instructions;
  return true;
}

bool LoadedContext::takeArguments(std::span<const Argument> arguments,
                                  size_t firstIndex, const Kernel &kernel,
                                  ProgramCall &call, FindingList &found) const {
  for (auto [number, argument] : llvm::enumerate(arguments)) {
    const Window &window = argument.buffer;
    if (!window.memory)
      continue;
    CachedMemory &memory = memoryOf(window);
    std::span<std::byte> rest = memory.forNpu().subspan(window.offset);
    call.memory[number] = rest;
    call.buffers.given[number] = window.bytes;
    if (window.offset + window.bytes == memory.size())
      call.buffers.padding[number] = rest.size() - window.bytes;
  }

  // A stream has its scalars compiled into it.
  aie::RuntimeSequenceOp op = simulation.kernels.sequenceOf(kernel);
  if (!op || call.instructions)
    return true;
  bool isComplete = true;
  const std::map<unsigned, int64_t> &options =
      simulation.options.session.scalars;
  for (mlir::BlockArgument scalar : op.getBody().getArguments()) {
    unsigned number = scalar.getArgNumber();
    if (!scalar.getType().isIntOrIndex())
      continue;
    if (number < arguments.size() && arguments[number].number) {
      call.scalars[number] = *arguments[number].number;
    } else if (options.contains(number)) {
      call.scalars[number] = options.at(number);
    } else {
      isComplete = false;
      found
          .add(Rule::ArgumentNotSet, idOf(op),
               cat("argument ", number,
                   " of this sequence is an integer, and the program has given "
                   "none"))
          .note({}, cat("pass a number as the run's argument ",
                        firstIndex + number));
    }
  }
  return isComplete;
}

void LoadedContext::prepare(const Kernel &kernel, const ProgramCall &call) {
  LoadedDesign &loaded = current->device.internal();
  if (std::exchange(needsRestart, false)) {
    current->transfers->forgetArray();
    loaded.restart();
  }
  loaded.bindAll(call);
  llvm::Error error = loaded.prepare();
  // A sequence that loads other devices than the last one needs other cores.
  if (std::exchange(sequence, call.sequence) != call.sequence && error) {
    llvm::consumeError(std::move(error));
    current = load(kernel.device, /*keepsSequence=*/false);
    return prepare(kernel, call);
  }
  orThrow(std::move(error));
  if (simulation.options.printsStatus)
    loaded.inspect(
        [&status = current->status](Array &array, const TimingModel &times) {
          status.clear();
          llvm::raw_string_ostream out(status);
          printStatus(out, array, times);
        });
}

Outcome LoadedContext::dispatch(const Command &command, FindingList &found) {
  Kernel kernel = command.kernel;
  auto known = instances.find(kernel.device);
  std::shared_ptr<Instance> next =
      known == instances.end()
          ? load(kernel.device, simulation.kernels.hasOneForm(kernel))
          : known->second;
  // Kernels are compiled, and files opened, in a device's first dispatch.
  std::optional<InLaunchFolder> folder;
  if (!next->report)
    folder.emplace(simulation.folder);
  // Each kernel has its own configuration, which replaces the last one's.
  needsRestart |= std::exchange(current, next) != next;

  size_t firstIndex =
      command.flow == Command::Flow::FullElf ? 0 : leadingArguments;
  std::span<const Argument> arguments = command.arguments.subspan(firstIndex);
  ProgramCall call;
  if (!takeInstructions(command, kernel, call, found) ||
      !takeArguments(arguments, firstIndex, kernel, call, found)) {
    // This holds even if the finding is silenced.
    simulation.reporter.record(Handover::Result::Undecided);
    return Outcome::Refused;
  }
  call.sequence = kernel.sequence;
  prepare(kernel, call);

  LoadedDesign &loaded = current->device.internal();
  bool isReady = loaded.state == Device::State::Ready;
  if (isReady) {
    if (!simulation.options.load.expected.empty() &&
        !std::exchange(isComparing, true))
      simulation.reporter.record(Handover::Result::BeginsComparing);
    current->transfers->beginDispatch(arguments, firstIndex, found);
    orThrow(loaded.dispatch(1));
    current->transfers->endDispatch(command.turn);
    if (current->transfers->hasSeenTrace &&
        !std::exchange(simulation.hasToldOfTrace, true))
      llvm::errs() << "tileproof: note: the program's trace buffer gets no "
                      "trace; --trace=FILE saves a predicted one\n";
    if (!found.findings().empty())
      nameInstructions(loaded.design()->configuration,
                       loaded.design()->sequence, found);
    simulation.onDispatch(current);
  }
  Report report = loaded.report();
  if (!current->report || &current->report->internal() != &report.internal()) {
    simulation.reporter.tell(forProgram(report.internal().findings, arguments),
                             startOfRun);
    current->report = report;
  }
  if (loaded.state == Device::State::LacksKernels)
    simulation.reporter.giveUp("");
  if (loaded.state == Device::State::Ready)
    return Outcome::Completed;
  simulation.reporter.record(Handover::Result::Undecided);
  // The driver sets a context up again after a time-out.
  needsRestart = isReady;
  return isReady ? Outcome::TimedOut : Outcome::Refused;
}

Outcome LoadedContext::run(const Command &command) {
  std::scoped_lock lock(simulation.reporter.mutex);
  DispatchSignals signals;
  try {
    FindingList found;
    Outcome outcome = dispatch(command, found);
    if (!found.findings().empty())
      simulation.reporter.finishAndTell(std::move(found), startOfRun);
    return outcome;
  } catch (const UsageError &error) {
    simulation.reporter.giveUp(error.what());
  }
}

} // namespace tileproof::npu
