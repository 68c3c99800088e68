#include "HostCommand.h"

#include "Command.h"
#include "Devices.h"
#include "Diagnostics/Render/TextReport.h"
#include "Dialect/Reader/Reader.h"
#include "Elaborate/Design.h"
#include "Exec/Abstract/DesignWorkload.h"
#include "Exec/Native/Run.h"
#include "FilePlan.h"
#include "Host/DesignInterface.h"
#include "Host/HostServer.h"
#include "Host/Program.h"
#include "Input.h"
#include "OpSeverities.h"
#include "Process.h"
#include "Profiler.h"
#include "Support/Files/OutputFiles.h"
#include "Support/Wording.h"

using namespace mlir;

namespace tileproof {
namespace {

class Runner {
public:
  Runner(const HostCommand &command, const SourceText &source)
      : command(command), source(source),
        policy(command.choice.severities, source, report) {}

  llvm::Expected<int> run();
  /// Prints the findings so far and forgets them. Gives their verdict's status.
  int printFindings();

private:
  llvm::Expected<int> runProgram(const Design &design,
                                 const DesignInterface &interface);

  const HostCommand &command;
  const SourceText &source;
  FindingList report;
  RulePolicy policy;
};

int Runner::printFindings() {
  addSourceNotes(source, report);
  policy.apply(report);
  printText(llvm::errs(), source, report);
  return static_cast<int>(statusOf(std::exchange(report, {}).verdict()));
}

llvm::Expected<int> Runner::runProgram(const Design &design,
                                       const DesignInterface &interface) {
  auto profiler = Profiler::create(design, command.choice, {}, {});
  if (!profiler)
    return profiler.takeError();
  llvm::Expected<Kernels> kernels =
      buildKernels(design, command.design, command.kernels, llvm::errs());
  if (!kernels)
    return kernels.takeError();
  if (!matchKernels(design, *kernels, report))
    return static_cast<int>(ExitStatus::Usage);
  // aiecc gives a host program this macro.
  std::vector<std::string> flags = {cat(
      "-D__AIEARCH__=", design.configuration.device->architecture->version)};
  llvm::append_range(flags, command.flags);
  HostProgram program;
  if (llvm::Error error =
          program.prepare(command.program, interface.source, flags))
    return error;

  DesignWorkload workload(design);
  bool crashed = false;
  HostServerOptions options = {{workload, profiler->kernelCycles(),
                                interface.initialised,
                                checkOptions(command.choice).idleSteps()},
                               interface.fingerprint,
                               command.explainsTimeouts,
                               [&](const Finding &finding) {
                                 crashed |= finding.rule == Rule::CoreCrashed;
                                 report.add(finding);
                                 printFindings();
                               }};
  std::optional<llvm::Expected<ChildEnding>> ending;
  std::optional<Finding> timeout;
  Arguments none;
  if (llvm::Error error = withNativeCores(
          design, *kernels, none, report, [&](Backend &backend) {
            printFindings();
            ending = program.run(command.arguments, [&](int socket) {
              PrintsToStandardError kernelPrints;
              timeout = serveHost(socket, backend, options);
            });
          }))
    return error;
  if (!ending)
    return printFindings();
  if (!*ending)
    return ending->takeError();
  auto [status, signal] = **ending;
  if (status != 0 && timeout)
    options.tell(*timeout);
  if (!signal.empty())
    complain(cat("'", command.program, "' was ended by a signal: ", signal));
  return status == 0 && crashed ? static_cast<int>(ExitStatus::Faulty) : status;
}

llvm::Expected<int> Runner::run() {
  std::unique_ptr<MLIRContext> context = makeContext();
  OwningOpRef<ModuleOp> module =
      readDesign(*context, source, report, Strictness::Compilable,
                 command.choice.compiler);
  if (!module)
    return printFindings();
  addOpSeverities(*module, policy, report);
  llvm::Expected<aie::DeviceOp> device = chooseDevice(*module, command.choice);
  if (!device)
    return device.takeError();
  if (!command.allocationScheme.empty())
    for (Operation &op : device->getBodyRegion().getOps())
      if (isa<aie::TileOp, aie::LogicalTileOp>(op) &&
          !op.getAttr("allocation_scheme"))
        op.setAttr("allocation_scheme",
                   StringAttr::get(context.get(), command.allocationScheme));
  ElaborationOptions options = elaborationOptions(command.choice);
  options.parametersAreZero = options.sequenceIsReplaced = true;
  std::optional<Design> design = elaborate(*device, options, report);
  if (!design)
    return printFindings();
  for (const FindingList *part : {&design->unsupported, &design->warnings})
    for (const Finding &finding : part->findings())
      report.add(finding);
  if (int status = printFindings())
    return status;
  if (!design->unsupported.findings().empty())
    return static_cast<int>(ExitStatus::Undecided);

  DesignInterface interface = interfaceOf(*design);
  if (!command.emitted.empty())
    if (llvm::Error error =
            writeOutputs(Output{command.emitted, [&](llvm::raw_ostream &out) {
                                  out << interface.source;
                                }}))
      return error;
  return command.program.empty() ? 0 : runProgram(*design, interface);
}

} // namespace

int HostCommand::run() const {
  if (program.empty() && emitted.empty())
    return static_cast<int>(complain("give a program to run, or --emit=FILE"));
  FilePlan plan;
  plan.reads(design);
  plan.reads(program);
  plan.writes("--emit", emitted, Contents::HostInterface);
  if (!program.empty() && !emitted.empty())
    plan.writes("the program's output", "-");
  if (llvm::Error error = plan.check())
    return static_cast<int>(complain(std::move(error)));
  llvm::Expected<SourceText> source = loadInput(design);
  if (!source)
    return static_cast<int>(complain(source.takeError()));
  Runner runner(*this, *source);
  llvm::Expected<int> status = runner.run();
  runner.printFindings();
  return status ? *status : static_cast<int>(complain(status.takeError()));
}

} // namespace tileproof
