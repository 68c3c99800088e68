#include "RunCommand.h"

#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Answers.h"
#include "Driver/ArgumentFiles.h"
#include "Driver/Data/DataJson.h"
#include "Driver/LoadedDesign.h"
#include "Driver/SavedCall.h"
#include "FilePlan.h"
#include "Host/StatusReport.h"
#include "Input.h"
#include "Interruption.h"
#include "Process.h"
#include "Progress.h"
#include "Support/Wording.h"

#include "llvm/Support/BuryPointer.h"

namespace tileproof {
namespace {

using Call = RunCommand::Call;

class Runner {
public:
  explicit Runner(const RunCommand &command);

  ExitStatus run();

private:
  void planFiles();
  void load();
  void onProgress(double share);
  bool isRight() { return device->report().verdict() == Report::Verdict::Ok; }
  bool makeCall(const Call &call);
  void keepOutputs(const Call &call);
  void printResults(const Report &report, bool isSaved);

  const RunCommand &command;
  std::vector<Call> calls;
  FilePlan plan;
  std::optional<Progress> progress;
  std::optional<Interruption> interruption;
  /// What is bound to each argument.
  std::map<unsigned, ArrayFile> arrays;
  std::optional<Device> device;

  uint64_t dispatches = 0;
  std::string status;
  std::vector<Output> outputs;
  llvm::json::Array outputList;
  std::vector<Origin> origins;
  std::vector<ElementLayout> layouts;
};

Runner::Runner(const RunCommand &command)
    : command(command),
      calls({{command.files, command.load.expected, command.load.origins}}) {
  llvm::append_range(calls, command.laterCalls);
}

void Runner::planFiles() {
  plan.reads(command.design);
  plan.reads(command.choice);
  for (const auto &[number, path] : command.savedInputs)
    plan.reads(path);
  for (const Call &call : calls) {
    for (const auto &[number, path] : call.files.inputs) {
      if (plan.isOutput(path))
        throw UsageError(cat("--in=", number, " names ", path,
                             ", which is saved only after the last call; "
                             "give it to another command"));
      plan.reads(path, Contents::Argument);
    }
    for (const auto &[number, path] : call.files.outputs)
      plan.writes(cat("--out=", number), path, Contents::Argument);
  }
  for (const Call &call : command.laterCalls)
    for (const auto &[name, path] : call.expected)
      plan.reads(path);
  plan.uses(command.load);
  plan.writes("--trace", command.trace);
  plan.writes("--report", command.page, Contents::Page);
  if (command.printsJson)
    plan.printsResults();
}

void Runner::onProgress(double share) {
  if (!Interruption::isPending())
    return progress->update(share);
  progress.reset();
  llvm::errs() << "tileproof: interrupted\n"
               << device->internal().whereCoresAre();
  interruption.reset();
}

void Runner::load() {
  LoadOptions options = command.saved().load;
  if (calls.size() == 1)
    options.mostDispatches = command.choice.dispatches.value_or(1);
  // These are asked for call by call, and are results, not a log.
  options.expected.clear();
  options.origins.clear();
  options.layouts.clear();
  for (const Call &call : calls) {
    options.keepsHistory |= !call.expected.empty() || !call.origins.empty();
    options.runsIfFaulty |= !call.origins.empty();
  }
  options.onLog = [](std::string_view lines) { llvm::errs() << lines; };
  options.onProgress = [this](double share) { onProgress(share); };
  Session session = openInput(command.design, command.choice);
  // Results are often as large as the inputs.
  uint64_t inputBytes = 0;
  for (const auto &[number, path] : command.files.inputs)
    if (uint64_t bytes = 0; !llvm::sys::fs::file_size(path, bytes))
      inputBytes += bytes;
  useHugePages(session.internal().source->text().size(), inputBytes);
  device.emplace(session.load(std::move(options)));
  if (device->internal().design())
    for (const std::string &name : command.load.layouts)
      layouts.push_back(session.layout(name));

  // Only the compiler knows all the files that a kernel is made of.
  for (const std::string &file : device->kernelFiles())
    plan.reads(file);
  if (std::vector<Dump> dumps = device->dumps();
      !dumps.empty() && llvm::sys::fs::is_directory(command.load.dumpFolder))
    for (const Dump &dump : llvm::drop_begin(dumps, command.load.dumps.size()))
      plan.writes("--dump-all", dump.file, Contents::Binary);
  orThrow(plan.check());
}

/// They are written only if all calls succeed.
void Runner::keepOutputs(const Call &call) {
  for (Output &output :
       argumentOutputs(device->internal(), call.files.outputs)) {
    if (&call != &calls.back()) {
      std::string contents;
      llvm::raw_string_ostream stream(contents);
      output.write(stream);
      output = textOutput(output.path, std::move(contents));
    }
    outputs.push_back(std::move(output));
  }
  for (const auto &[number, path] : call.files.outputs)
    outputList.push_back(llvm::json::Object{{"call", &call - calls.data() + 1},
                                            {"argument", number},
                                            {"file", validUtf8(path)}});
}

/// False if there is no point in another.
bool Runner::makeCall(const Call &call) {
  if (!call.sequence.empty())
    device->chooseSequence(call.sequence);
  for (auto [number, value] : call.scalars)
    device->bind(number, value);
  device->report();
  if (device->state() != Device::State::Ready)
    return false;
  device->internal().forgetResults();
  std::vector<ArrayFile> given = orThrow(bindFiles(
      device->internal(), call.files.inputs, call.files.outputs, llvm::errs()));
  for (auto [input, file] : llvm::zip(call.files.inputs, given))
    arrays.insert_or_assign(input.first, std::move(file));
  // They had these sizes in the call, which may have been its fault.
  if (&call == calls.data())
    for (const auto &[number, path] : command.savedInputs) {
      std::span<std::byte> bytes =
          arrays.emplace(number, orThrow(ArrayFile::read(path)))
              .first->second.bytes();
      device->bind(number, bytes.data(), bytes.size());
    }
  for (const auto &[name, path] : call.expected) {
    device->expect(name, path);
    if (unsigned number = 0; !llvm::StringRef(name).getAsInteger(10, number))
      device->expectResult(number);
  }
  {
    PrintsToStandardError kernelPrints;
    uint32_t count = command.choice.dispatches.value_or(1);
    progress.emplace();
    interruption.emplace();
    device->dispatch(count);
    dispatches += count;
    progress.reset();
    interruption.reset();
  }
  for (const std::string &element : call.origins)
    origins.push_back(device->origin(element));
  device->finish();
  if (device->state() != Device::State::Ready || !isRight())
    return false;
  keepOutputs(call);
  return true;
}

void Runner::printResults(const Report &report, bool isSaved) {
  bool hasProfile = isSaved && command.choice.printsProfile();
  if (!command.printsJson) {
    llvm::raw_ostream &out =
        plan.usesStandardOutput() ? llvm::errs() : llvm::outs();
    out << status;
    for (const ElementLayout &layout : layouts)
      out << layout.text;
    for (const Origin &origin : origins)
      out << origin.text;
    if (hasProfile)
      out << device->profile().text;
    return printFindings(report);
  }
  llvm::json::Object results{
      {"dispatches", dispatches},
      {"outputs", isSaved ? std::move(outputList) : llvm::json::Array()},
      {"dumps", dispatches > 0 ? device->dumps() : std::vector<Dump>()},
      {"comparisons", device->comparisons()},
      {"origins", origins},
      {"layouts", layouts}};
  if (command.printsStatus)
    results["status"] = validUtf8(status);
  FileReport file = {report.file(), report.internal().findings};
  file.results = std::move(results);
  if (hasProfile)
    file.profile = llvm::cantFail(llvm::json::parse(device->profile().json));
  printJson(llvm::outs(), file);
}

ExitStatus Runner::run() {
  planFiles();
  orThrow(plan.check());
  useThreads(command.threads);
  load();
  if (command.printsStatus)
    device->internal().inspect([&](Array &array, const TimingModel &times) {
      status.clear();
      llvm::raw_string_ostream out(status);
      printStatus(out, array, times);
    });
  bool isSaved =
      llvm::all_of(calls, [&](const Call &call) { return makeCall(call); });

  Report report = device->report();
  if (!isSaved)
    outputs.clear();
  else if (!command.trace.empty())
    outputs.push_back(
        captureOutput(command.trace, device->capture(), llvm::errs()));
  bool lacksKernels = device->state() == Device::State::LacksKernels;
  if (!command.page.empty() && !lacksKernels)
    outputs.push_back(textOutput(command.page, device->page()));
  // JSON says that the files are there, and text may explain why they are not.
  if (command.printsJson)
    orThrow(writeOutputs(outputs));
  printResults(report, isSaved);
  if (!command.printsJson)
    orThrow(writeOutputs(outputs));

  const FindingList &findings = report.internal().findings;
  if (findings.verdict() != Verdict::Ok && !findings.silenced().empty())
    llvm::errs() << printable(report.file()) << ": "
                 << describeVerdict(findings) << '\n';
  if (lacksKernels)
    return ExitStatus::Usage;
  // A silenced finding may have kept the design from running.
  if (device->state() != Device::State::Ready)
    return worse(ExitStatus::Undecided, statusOf(findings.verdict()));
  // The end of the process frees it sooner, but would leave drafts of dumps.
  if (!device->internal().inspectionSoFar())
    llvm::BuryPointer(std::make_unique<Device>(std::move(*device)));
  return statusOf(findings.verdict());
}

} // namespace

void RunCommand::takeFolder() {
  bool hasCount = choice.dispatches.has_value();
  savedInputs = orThrow(takeSavedCall(design, choice, load));
  if (!hasCount && !savedInputs.empty() && choice.dispatches.value_or(1) > 1)
    llvm::errs() << "tileproof: note: the folder has only the data of call "
                 << *choice.dispatches
                 << ", so the earlier calls are made with that data too\n";
  for (const auto &[number, path] : files.inputs)
    savedInputs.erase(number);
}

ExitStatus RunCommand::run() const { return Runner(*this).run(); }

} // namespace tileproof
