#include "Host/HostRun.h"

#include "Driver/Answers.h"
#include "Driver/Choosing.h"
#include "Driver/LoadedDesign.h"
#include "Host/DesignInterface.h"
#include "Host/HostServer.h"
#include "Host/TestProgram.h"
#include "Support/CrashGuard.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

/// A program may read a timer at any time.
LoadOptions withEstimates(LoadOptions options) {
  options.isTimed = true;
  return options;
}

} // namespace

HostRun::HostRun(const Session &session, LoadOptions options, Listener tell)
    : device(
          std::make_unique<LoadedDesign>(session.internal().shared_from_this(),
                                         withEstimates(std::move(options)))),
      tell(std::move(tell)) {
  orThrow(device.internal().elaborateForProgram());
  tellNews();
}

Report::Verdict HostRun::verdict() const {
  return device.internal().report().verdict();
}

std::string HostRun::interface() const {
  return interfaceOf(*device.internal().design()).source;
}

void HostRun::tellNews() {
  Report all = device.internal().report();
  FindingList news;
  for (const Finding &finding : all.internal().findings.findings())
    if (!llvm::is_contained(told, finding))
      news.add(finding);
  told = all.internal().findings.findings();
  tell(Report({all.internal().source, std::move(news)}));
}

std::optional<ChildEnding>
HostRun::run(const HostRequest &request,
             llvm::function_ref<void(llvm::function_ref<void()>)> around) {
  LoadedDesign &loaded = device.internal();
  orThrow(loaded.compile());
  tellNews();
  if (state() != Device::State::Ready)
    return std::nullopt;
  const Design &design = *loaded.design();
  DesignInterface interface = interfaceOf(design);
  // aiecc gives a host program this macro.
  std::vector<std::string> flags = {cat(
      "-D__AIEARCH__=", design.configuration.device->architecture->version)};
  llvm::append_range(flags, request.flags);
  TestProgram program;
  orThrow(program.prepare(request.program, interface.source, flags));

  Pipeline &pipeline = *loaded.pipeline;
  auto tellOne = [&](const Finding &finding) {
    hasCoreCrashed |= finding.rule == Rule::CoreCrashed;
    FindingList one;
    one.add(finding);
    pipeline.finish(one);
    tell(Report({pipeline.source, std::move(one)}));
  };
  DesignWorkload workload(design, &loaded.cores().meters);
  bool hasReadTime = false;
  HostServerOptions options = {
      {workload, loaded.kernelCycles(), interface.initialised,
       checkOptions(pipeline.options).idleSteps(), [&] { hasReadTime = true; }},
      interface.fingerprint,
      request.explainsTimeouts,
      tellOne};
  std::optional<Finding> timeout;
  ChildEnding ending = orThrow(program.run(request.arguments, [&](int socket) {
    around([&] {
      CrashGuard guard;
      timeout = serveHost(socket, loaded.cores(), options);
    });
  }));
  if (ending.status != 0 && timeout)
    tellOne(*timeout);
  tellNews();
  if (hasReadTime && !loaded.cores().meters.estimates().empty())
    llvm::errs() << "tileproof: note: timers and counters are predicted, not "
                    "measured; a kernel's time is estimated from its source "
                    "unless --kernel-cycles gives it\n";
  return ending;
}

} // namespace tileproof
