#include "HostCommand.h"

#include "Command.h"
#include "Diagnostics/Render/TextReport.h"
#include "Driver/Choosing.h"
#include "Driver/Pipeline.h"
#include "Driver/Profile/Profiler.h"
#include "Elaborate/Design.h"
#include "Exec/Abstract/DesignWorkload.h"
#include "Exec/Native/Run.h"
#include "FilePlan.h"
#include "Host/DesignInterface.h"
#include "Host/HostServer.h"
#include "Host/Program.h"
#include "Input.h"
#include "Process.h"
#include "Support/Files/OutputFiles.h"
#include "Support/Wording.h"

using namespace mlir;

namespace tileproof {
namespace {

class Runner {
public:
  Runner(const HostCommand &command, Pipeline &pipeline)
      : command(command), pipeline(pipeline),
        report(pipeline.findingsOfText()) {}

  llvm::Expected<int> run();
  /// Prints the findings so far and forgets them. Gives their verdict's status.
  int printFindings();

private:
  llvm::Expected<int> runProgram(const Design &design,
                                 const DesignInterface &interface);

  const HostCommand &command;
  Pipeline &pipeline;
  FindingList report;
};

int Runner::printFindings() {
  pipeline.finish(report);
  printText(llvm::errs(), *pipeline.source, report);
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
  if (pipeline.isVisa())
    return llvm::createStringError("vISA can be checked, but not run");
  OwningOpRef<ModuleOp> module = pipeline.copyModule();
  if (!module)
    return printFindings();
  llvm::Expected<aie::DeviceOp> device = chooseDevice(*module, command.choice);
  if (!device)
    return device.takeError();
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
  Session session = openInput(design, choice);
  Runner runner(*this, session.internal());
  llvm::Expected<int> status = runner.run();
  runner.printFindings();
  return status ? *status : static_cast<int>(complain(status.takeError()));
}

} // namespace tileproof
