#include "Driver/ForeignInstructions.h"

#include "Driver/Choosing.h"
#include "Exec/Abstract/AbstractBackend.h"
#include "Sim/Machine.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

/// The words that the host asks of each shim channel.
class RequestedWords final : public Observer {
public:
  void taskPushed(const Channel &channel) override {
    if (channel.port.tile.row == 0 && !channel.takesTrace() &&
        !channel.lastTask->isStatic)
      words[channel.port] += channel.lastTask->words.value_or(0);
  }

  std::map<Port, uint64_t> words;
};

/// Up to its end, or to where it hangs.
std::map<Port, uint64_t> requestsOf(const Design &design,
                                    const CheckOptions &options,
                                    bool &hasFinished) {
  std::deque<Scripted> scripted = scriptAll(design);
  AbstractBackend backend(scripted);
  RequestedWords requested;
  Machine machine(backend, {}, {options.steps(), options.idleSteps()},
                  {&requested});
  hasFinished = machine.finishes(design.sequence, 1);
  return requested.words;
}

} // namespace

std::optional<Finding> compareInstructions(Pipeline &pipeline,
                                           const std::string &device,
                                           std::string_view stream,
                                           const char *advice) {
  SessionOptions choice = pipeline.options;
  choice.device = device;
  mlir::OwningOpRef<mlir::ModuleOp> module = pipeline.copyModule();
  if (!module)
    return std::nullopt;
  std::optional<aie::DeviceOp> chosen =
      llvm::expectedToOptional(chooseDevice(*module, choice));
  if (!chosen)
    return std::nullopt;
  FindingList unused;
  std::optional<Design> design =
      elaborate(*chosen, elaborationOptions(choice), unused);
  if (!design)
    return std::nullopt;
  OpId at = design->sequence.at;
  bool isKnown = design->sequenceOp && design->unsupported.findings().empty();
  bool ownFinishes = false;
  std::map<Port, uint64_t> own;
  if (isKnown)
    own = requestsOf(*design, checkOptions(choice), ownFinishes);

  if (llvm::Error error = replaceInstructions(*design, stream)) {
    Finding finding(Rule::InstructionsForeign, at,
                    cat("the program's instructions are not for this device: ",
                        toString(std::move(error))));
    finding.severity = Severity::Error;
    return finding.note({}, advice);
  }
  if (!isKnown)
    return std::nullopt;
  bool finishes = false;
  std::map<Port, uint64_t> given =
      requestsOf(*design, checkOptions(choice), finishes);
  for (auto [port, words] : given)
    if (!own.contains(port) && !design->channelsInUse.contains(port))
      return Finding(Rule::InstructionsForeign, at,
                     cat("the program's instructions start ", port,
                         ", which this design does not use"))
          .note({}, advice);
  if (!ownFinishes)
    return std::nullopt;
  for (auto [port, words] : own)
    if (given[port] != words) {
      Finding finding(Rule::InstructionsForeign, at,
                      cat("the program's instructions move ",
                          counted(given[port], "word"), " through ", port,
                          ", where this sequence moves ", words));
      if (finishes)
        finding.severity = Severity::Remark;
      return finding.note({}, advice);
    }
  return std::nullopt;
}

} // namespace tileproof
