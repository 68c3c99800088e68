#include "Driver/LoadedDesign.h"

#include "Analysis/Hangs/Instructions.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Answers.h"
#include "Driver/Choosing.h"
#include "Driver/Data/Inspection.h"
#include "Elaborate/Design.h"
#include "Exec/Abstract/AbstractBackend.h"
#include "Exec/Abstract/CheckDesign.h"
#include "Exec/Abstract/Meanwhile.h"
#include "Support/Wording.h"

#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace tileproof {

using State = Device::State;

static void addAll(const FindingList &from, FindingList &to) {
  for (const Finding &finding : from.findings())
    to.add(finding);
}

LoadedDesign::LoadedDesign(std::shared_ptr<Pipeline> pipeline,
                           LoadOptions options, const std::string &device)
    : pipeline(std::move(pipeline)), options(std::move(options)),
      choice(this->pipeline->options) {
  if (!device.empty())
    choice.device = device;
  // Whoever asks for the data inside wants it most of a design that hangs.
  const LoadOptions &asked = this->options;
  runsDespiteFaults = asked.runsIfFaulty || !asked.dumps.empty() ||
                      !asked.dumpFolder.empty() || !asked.origins.empty();
}

LoadedDesign::~LoadedDesign() = default;

ElaborationOptions LoadedDesign::elaboration() const {
  ElaborationOptions result = elaborationOptions(choice);
  result.parametersAreZero = true;
  result.scratchpad = scratchpad;
  result.sequenceIsReplaced |= hasProgram || instructions;
  return result;
}

llvm::Expected<std::optional<Design>> LoadedDesign::fit(ModuleOp copy) {
  if (pipeline->isVisa())
    return llvm::createStringError("vISA can be checked, but not run");
  if (choice.stopAfter != SessionOptions::Stage::All)
    return llvm::createStringError(
        "a Session with stopAfter set cannot load a design");
  ofDesign = pipeline->findingsOfText();
  if (!copy)
    return std::nullopt;
  llvm::Expected<aie::DeviceOp> device = chooseDevice(copy, choice);
  if (!device)
    return device.takeError();
  std::optional<Design> design = elaborate(*device, elaboration(), ofDesign);
  if (!design)
    return design;
  if (llvm::Error error = instructions
                              ? replaceInstructions(*design, *instructions)
                              : pipeline->replaceSequence(*design))
    return error;
  if (!hasProgram && !design->sequenceOp &&
      design->unsupported.findings().empty())
    return llvm::createStringError("the design has no runtime sequence to run");
  return design;
}

void LoadedDesign::takeSequence(StringRef name) {
  for (auto each : fitted->device.getOps<aie::RuntimeSequenceOp>())
    if (each.getSymName() == name)
      hasOtherArguments |= std::exchange(fitted->sequenceOp, each) != each;
}

/// The cores and their configurations stay as they are.
llvm::Error LoadedDesign::translateAgain() {
  OwningOpRef<ModuleOp> copy = pipeline->copyModule();
  llvm::Expected<std::optional<Design>> next = fit(*copy);
  if (!next)
    return next.takeError();
  if (!*next)
    return llvm::Error::success();
  Design &design = **next;
  if (!design.unsupported.findings().empty()) {
    addAll(design.unsupported, ofDesign);
    return llvm::Error::success();
  }
  auto nameOf = [](Design &each) {
    return each.device ? each.device.getSymName() : "";
  };
  if (!std::ranges::equal(design.others, fitted->others, {}, nameOf, nameOf))
    return llvm::createStringError("with this scalar the sequence loads other "
                                   "devices; give it to a new Session");
  fitted->sequence = std::move(design.sequence);
  if (design.sequenceOp)
    takeSequence(design.sequenceOp.getSymName());
  if (std::exchange(hasOtherArguments, false)) {
    native->memory.arguments.declare(fitted->sequence);
    for (auto [number, buffer] : bound)
      native->memory.arguments.bind(number, buffer);
  }
  state = State::Ready;
  return llvm::Error::success();
}

/// A fault that needs no data is explained before anything is compiled. What
/// `check` cannot decide, the run will.
void LoadedDesign::checkFirst() {
  CheckOptions check = checkOptions(choice);
  check.dispatchesAtAll = options.schedule == 0;
  bool leftSomeOut = false;
  check.leftDispatchesOut = &leftSomeOut;
  // With no number, the check goes on until the state repeats.
  if (!options.keepsSequence || run || !check.dispatchesAtAll)
    check.dispatches = check.dispatches.value_or(1);
  FindingList all;
  bool hasSeenAll = false;
  scenario = checkDesign(*fitted, check, all, &hasSeenAll, meanwhile);
  // A later dispatch may never happen, and its fault can hide one of the first.
  if (!check.dispatches &&
      llvm::any_of(all.findings(), [](const Finding &finding) {
        return finding.dispatch > 0;
      })) {
    check.dispatches = 1;
    all = {};
    scenario = checkDesign(*fitted, check, all, &hasSeenAll);
  }
  bool coversRun =
      check.dispatches
          ? options.mostDispatches == check.dispatches
          : options.mostDispatches == 1 ||
                (!leftSomeOut &&
                 llvm::all_of(all.findings(), [](const Finding &finding) {
                   return finding.severity == Severity::Remark;
                 }));
  checksAll = hasSeenAll && coversRun && check.dispatchesAtAll &&
              all.verdict() != Verdict::Faulty &&
              llvm::none_of(all.findings(), [](const Finding &finding) {
                return classOf(finding.rule) == RuleClass::Undecided &&
                       !onlyLimitsVerdict(finding);
              });
  if (options.schedule != 0)
    scenario.schedule.seed = options.schedule;
  for (const Finding &finding : all.findings())
    if (classOf(finding.rule) != RuleClass::Undecided ||
        !fitted->unsupported.findings().empty())
      checked.add(finding);
}

llvm::Error LoadedDesign::prepare() {
  if (!isStale || state == State::Stopped)
    return llvm::Error::success();
  state = State::Refused;
  if (native) {
    if (llvm::Error error = translateAgain())
      return error;
  } else {
    fitted.reset();
    module = pipeline->copyModule();
    if (llvm::Error error = fit(*module).moveInto(fitted))
      return error;
    if (fitted)
      state = State::Ready;
  }
  // Once the array has run, only its own observers know what state it is in. If
  // a broken promise has left those out, the check must do.
  auto check = [&] {
    if (run && !options.keepsSequence)
      return;
    checked = {};
    if (state == State::Ready)
      checkFirst();
    if (runsDespiteFaults ? fitted && !fitted->unsupported.findings().empty()
                          : pipeline->verdictOf(findings()) != Verdict::Ok)
      state = State::Refused;
  };
  if (state != State::Ready || native)
    check();
  else if (llvm::Error error = checkAndCompile(check))
    return error;
  isStale = false;
  return llvm::Error::success();
}

llvm::Error LoadedDesign::elaborateForProgram() {
  hasProgram = true;
  module = pipeline->copyModule();
  if (llvm::Error error = fit(*module).moveInto(fitted))
    return error;
  if (!fitted)
    return llvm::Error::success();
  addAll(fitted->unsupported, ofDesign);
  addAll(fitted->warnings, ofDesign);
  if (pipeline->verdictOf(ofDesign) == Verdict::Ok &&
      fitted->unsupported.findings().empty())
    state = State::Ready;
  return llvm::Error::success();
}

llvm::Error LoadedDesign::makeProfiler() {
  for (auto [number, argument] : llvm::enumerate(fitted->sequence.arguments))
    if (!hasProgram && argument.bytes > HostAddress::maxArgumentBytes)
      return llvm::createStringError(
          cat("argument ", number, " has ", argument.bytes,
              " bytes, and arguments are limited to ",
              HostAddress::maxArgumentBytes));
  llvm::Expected<Profiler> made =
      Profiler::create(*fitted, choice, elaboration(), scenario);
  if (!made)
    return made.takeError();
  profiler.emplace(std::move(*made));
  return llvm::Error::success();
}

llvm::Error LoadedDesign::findKernels(Compiled &into, bool onlyCached) const {
  into = {};
  llvm::raw_string_ostream log(into.log);
  KernelRequest request = options.kernels;
  if (options.debugsKernels)
    llvm::append_values(request.flags, "-g", "-O0");
  return buildKernels(
             *fitted, pipeline->source->name(), request, log,
             {.time = options.isTimed, .lines = !options.coverage.empty()},
             onlyCached)
      .moveInto(into.kernels);
}

llvm::Error LoadedDesign::compileCores(Compiled &into) const {
  into.isMatched = matchKernels(*fitted, *into.kernels, into.findings);
  if (!*into.isMatched)
    return llvm::Error::success();
  return NativeCores::create(*fitted, *into.kernels, into.findings)
      .moveInto(into.cores);
}

/// No compiler starts unless the check lets the design run. Whatever goes wrong
/// during the check shows again after it.
llvm::Error LoadedDesign::checkAndCompile(llvm::function_ref<void()> check) {
  Compiled early;
  Meanwhile work([&] {
    if (llvm::errorToBool(findKernels(early, /*onlyCached=*/true)) ||
        (!work.isAwaited() && llvm::errorToBool(compileCores(early))))
      early = {};
  });
  {
    llvm::SaveAndRestore offered(meanwhile, &work);
    check();
  }
  return compile(std::move(early));
}

llvm::Error LoadedDesign::compile() { return compile(Compiled()); }

llvm::Error LoadedDesign::compile(Compiled sofar) {
  if (std::exchange(state, State::Refused) != State::Ready)
    return llvm::Error::success();
  ofCores = {};
  if (llvm::Error error = makeProfiler())
    return error;
  llvm::Error failure = sofar.kernels
                            ? llvm::Error::success()
                            : findKernels(sofar, /*onlyCached=*/false);
  if (options.onLog && !sofar.log.empty())
    options.onLog(sofar.log);
  if (!failure && !sofar.isMatched)
    failure = compileCores(sofar);
  ofCores = std::move(sofar.findings);
  if (failure)
    return failure;
  kernels = std::move(*sofar.kernels);
  native = std::move(sofar.cores);
  if (!*sofar.isMatched)
    state = State::LacksKernels;
  if (!native)
    return llvm::Error::success();
  if (options.prefill != 0)
    native->prefill(options.prefill);
  for (auto [number, buffer] : bound)
    native->memory.arguments.bind(number, buffer);
  hasOtherArguments = false;
  if (data::Inspection::isWanted(options))
    if (llvm::Error error = inspection().takeError())
      return error;
  state = State::Ready;
  return llvm::Error::success();
}

llvm::Expected<data::Inspection &> LoadedDesign::inspection() {
  if (inspected)
    return *inspected;
  if (!native)
    return llvm::createStringError(
        "the design is not loaded; its report says why");
  if (run)
    return llvm::createStringError(
        "after the first dispatch, this needs the design to be loaded with its "
        "history kept");
  if (llvm::Error error =
          data::Inspection::create(*fitted, kernels, *native, options)
              .moveInto(inspected))
    return error;
  return *inspected;
}

std::vector<std::string> LoadedDesign::kernelFiles() const {
  std::set<std::string> files;
  for (const std::unique_ptr<Kernel> &kernel : kernels.all)
    files.insert(kernel->inputs.begin(), kernel->inputs.end());
  return {files.begin(), files.end()};
}

/// A design that does not fit runs with no arguments, so any will do for it.
llvm::Error LoadedDesign::checkArgument(unsigned argument,
                                        bool isScalar) const {
  aie::RuntimeSequenceOp sequence = fitted ? fitted->sequenceOp : nullptr;
  if (!sequence)
    return llvm::Error::success();
  Region &body = sequence.getBody();
  if (argument >= body.getNumArguments())
    return llvm::createStringError(
        cat("there is no argument ", argument, ": the sequence has ",
            body.getNumArguments(), ", counted from 0"));
  Type type = body.getArgument(argument).getType();
  if (isScalar ? type.isIntOrIndex() : isa<BaseMemRefType>(type))
    return llvm::Error::success();
  return llvm::createStringError(cat("argument ", argument, " is ",
                                     debugString(type), ", and not ",
                                     isScalar ? "an integer" : "a buffer"));
}

llvm::Error LoadedDesign::bind(unsigned argument, std::span<std::byte> buffer) {
  if (llvm::Error error = checkArgument(argument, /*isScalar=*/false))
    return error;
  bound[argument] = buffer;
  buffers.given[argument] = buffer.size();
  if (native)
    native->memory.arguments.bind(argument, buffer);
  return llvm::Error::success();
}

llvm::Error LoadedDesign::bind(unsigned argument, int64_t value) {
  if (llvm::Error error = checkArgument(argument, /*isScalar=*/true))
    return error;
  auto [slot, isNew] = choice.scalars.try_emplace(argument, value);
  isStale |= std::exchange(slot->second, value) != value || isNew;
  return llvm::Error::success();
}

llvm::Error LoadedDesign::chooseSequence(StringRef name) {
  name.consume_front("@");
  if (!fitted || !fitted->sequenceOp || fitted->sequenceOp.getSymName() == name)
    return llvm::Error::success();
  SessionOptions next = choice;
  next.device = fitted->device.getSymName();
  next.sequence = name;
  next.scalars.clear();
  if (llvm::Error error = chooseDevice(*module, next).takeError())
    return error;
  takeSequence(name);
  choice = std::move(next);
  instructions.reset();
  bound.clear();
  buffers = {};
  isStale = true;
  return llvm::Error::success();
}

void LoadedDesign::bindInstructions(std::string stream) {
  isStale |= instructions != stream;
  instructions = std::move(stream);
}

void LoadedDesign::bindAll(const ProgramCall &call) {
  runsDespiteFaults = true;
  auto update = [&](auto &kept, const auto &given) {
    if (kept != given) {
      kept = given;
      isStale = true;
    }
  };
  update(choice.sequence,
         call.sequence.empty() ? pipeline->options.sequence : call.sequence);
  update(choice.scalars, call.scalars);
  update(instructions, call.instructions);
  update(scratchpad, call.scratchpad);
  if (native) {
    for (auto [number, buffer] : bound)
      if (!call.memory.contains(number))
        native->memory.arguments.bind(number, std::nullopt);
    for (auto [number, buffer] : call.memory)
      native->memory.arguments.bind(number, buffer);
  }
  bound = call.memory;
  buffers = call.buffers;
}

void LoadedDesign::restart() {
  run.reset();
  profiled.reset();
  if (state == State::Stopped)
    state = State::Ready;
}

llvm::Error LoadedDesign::expectResult(unsigned argument) {
  if (llvm::Error error = checkArgument(argument, /*isScalar=*/false))
    return error;
  buffers.saved.insert(argument);
  return llvm::Error::success();
}

llvm::Error LoadedDesign::observe(std::unique_ptr<Observer> observer) {
  if (run)
    return llvm::createStringError(
        "an observer must be added before the array is first used");
  observers.push_back(std::move(observer));
  return llvm::Error::success();
}

llvm::Expected<Array &> LoadedDesign::array() {
  if (run)
    return run->array();
  if (llvm::Error error = prepare())
    return error;
  if (state != State::Ready)
    return llvm::createStringError(
        "the design is not loaded; its report says why");
  RunOptions wanted = {
      scenario, checkOptions(choice).idleSteps(), {}, options.onProgress};
  wanted.isChecked = checksAll;
  wanted.isRaceFree =
      checksAll && llvm::all_of(checked.findings(), [](const Finding &finding) {
        return classOf(finding.rule) == RuleClass::Deadlock;
      });
  if (kernels.areTimed)
    wanted.observers.push_back(&timingModel.emplace(
        workload.emplace(*fitted, &native->meters), profiler->kernelCycles(),
        profiler->timelineLimit(options.isTimed && options.keepsTimeline)));
  for (const std::unique_ptr<Observer> &observer : observers)
    wanted.observers.push_back(observer.get());
  if (inspected) {
    llvm::Expected<Observers> more = inspected->start();
    if (!more)
      return more.takeError();
    llvm::append_range(wanted.observers, *more);
  }
  wanted.onEnd = [this](Array &left) {
    if (inspected)
      inspected->save(buffers);
    if (inspector && timingModel)
      inspector(left, *timingModel);
  };
  return run.emplace(*fitted, *native, std::move(wanted)).array();
}

llvm::Error LoadedDesign::dispatch(uint32_t count) {
  if (options.mostDispatches != 0 && count > 0 &&
      (count > options.mostDispatches - dispatches || (run && isStale)))
    return llvm::createStringError(cat("the design was loaded for ",
                                       options.mostDispatches,
                                       " dispatches of one sequence"));
  if (llvm::Error error = prepare())
    return error;
  if (state != State::Ready || count == 0)
    return llvm::Error::success();
  if (llvm::Error error = array().takeError())
    return error;
  profiled.reset();
  dispatches += count;
  // So it stays if memory runs out on the way.
  state = State::Stopped;
  if (inspected)
    inspected->beginCall();
  if (run->dispatch(count, buffers))
    state = State::Ready;
  if (!inspected)
    return llvm::Error::success();
  if (llvm::Error error = inspected->endCall(state == State::Ready))
    return error;
  for (const std::string &element : options.origins) {
    llvm::Expected<Origin> found = origin(element);
    if (!found)
      return found.takeError();
    if (options.onLog)
      options.onLog(found->text);
  }
  return llvm::Error::success();
}

void LoadedDesign::inspect(Inspector next) {
  inspector = std::move(next);
  if (native || state != State::Refused || !fitted ||
      !fitted->unsupported.findings().empty())
    return;
  CheckOptions check = checkOptions(choice);
  std::deque<Scripted> scripted = scriptAll(*fitted);
  AbstractBackend backend(scripted);
  DesignWorkload work(*fitted);
  TimingModel model(work, choice.profile.kernelCycles, briefTimeline);
  Machine machine(backend, scenario, {check.steps(), check.idleSteps()},
                  {&model});
  machine.finishes(fitted->sequence, check.dispatches.value_or(1));
  inspector(machine.array(), model);
}

std::string LoadedDesign::whereCoresAre() {
  std::string lines;
  for (const Note &note :
       native->locate(run->array().cores, /*onlyInLoops=*/false))
    lines +=
        cat(printable(pipeline->source->name()), ":", note.at.start().line, ":",
            note.at.start().column, ": note: ", printable(note.message), "\n");
  return lines;
}

/// The run has the last word on what both it and the check have found, and on
/// the arguments' sizes and what kernels make of unwritten memory.
FindingList LoadedDesign::findings() {
  FindingList all = ofDesign;
  addAll(ofCores, all);
  addAll(ofHost, all);
  if (run)
    run->addFindings(all);
  if (native)
    native->addWarnings(all);
  if (inspected)
    for (const Finding &finding : inspected->findings)
      all.add(finding);
  std::set<std::pair<Rule, OpId>> found;
  for (const Finding &finding : all.findings())
    found.emplace(finding.rule, finding.at);
  for (const Finding &finding : checked.findings())
    if (!found.contains({finding.rule, finding.at}) &&
        !(run && (finding.rule == Rule::DmaOutOfBounds ||
                  (finding.rule == Rule::UnwrittenRead && kernels.checked))))
      all.add(finding);
  return all;
}

Report LoadedDesign::report() {
  FindingList all = findings();
  // Most dispatches add nothing.
  if (reported && all.findings() == unfinished)
    return *reported;
  unfinished = all.findings();
  if (fitted)
    nameInstructions(fitted->configuration, fitted->sequence, all);
  pipeline->finish(all);
  return reported.emplace(ReportContents{pipeline->source, std::move(all)});
}

std::shared_ptr<const WaitGraph> LoadedDesign::waitGraph() {
  for (const Finding &finding : findings().takeFindings())
    if (finding.severity == Severity::Error && finding.facts.waits)
      return finding.facts.waits;
  return nullptr;
}

llvm::Expected<const Profile &> LoadedDesign::times() {
  if (!options.isTimed || !timingModel || state != State::Ready)
    return llvm::createStringError("there are no times, unless the design is "
                                   "loaded with isTimed and has finished");
  for (auto [event, names] : llvm::enumerate(timingModel->profile.raisers))
    names = native->raisersOf(event);
  return timingModel->profile;
}

llvm::Expected<const Profiled &> LoadedDesign::profile() {
  llvm::Expected<const Profile &> sofar = times();
  if (!sofar)
    return sofar.takeError();
  if (!profiled)
    profiled =
        profiler->complete(*sofar, dispatches, native->meters.estimates());
  return *profiled;
}

} // namespace tileproof
