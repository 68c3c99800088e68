#include "HostCommand.h"

#include "Command.h"
#include "Driver/Answers.h"
#include "FilePlan.h"
#include "Input.h"
#include "Process.h"
#include "Support/Files/OutputFiles.h"
#include "Support/Wording.h"

namespace tileproof {

static int statusOfRefusal(const HostRun &host) {
  if (host.state() == Device::State::LacksKernels)
    return static_cast<int>(ExitStatus::Usage);
  return static_cast<int>(host.verdict() == Report::Verdict::Faulty
                              ? ExitStatus::Faulty
                              : ExitStatus::Undecided);
}

int HostCommand::run() const {
  const std::string &program = request.program;
  if (program.empty() && emitted.empty())
    return static_cast<int>(complain("give a program to run, or --emit=FILE"));
  FilePlan plan;
  plan.reads(design);
  plan.reads(program);
  plan.writes("--emit", emitted, Contents::HostInterface);
  if (!program.empty() && !emitted.empty())
    plan.writes("the program's output", "-");
  orThrow(plan.check());

  LoadOptions options;
  options.kernels = kernels;
  options.onLog = [](std::string_view lines) { llvm::errs() << lines; };
  HostRun host(openInput(design, choice), options, printFindings);
  if (host.state() != Device::State::Ready)
    return statusOfRefusal(host);
  if (!emitted.empty())
    orThrow(writeOutputs(textOutput(emitted, host.interface())));
  if (program.empty())
    return 0;

  std::optional<ChildEnding> ending =
      host.run(request, [](llvm::function_ref<void()> serve) {
        PrintsToStandardError kernelPrints;
        serve();
      });
  if (!ending)
    return statusOfRefusal(host);
  if (!ending->signal.empty())
    complain(cat("'", program, "' was ended by a signal: ", ending->signal));
  return ending->status == 0 && host.hasCoreCrashed
             ? static_cast<int>(ExitStatus::Faulty)
             : ending->status;
}

} // namespace tileproof
