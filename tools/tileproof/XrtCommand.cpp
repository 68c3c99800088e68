#include "XrtCommand.h"

#include "Command.h"
#include "Driver/Answers.h"
#include "FilePlan.h"
#include "Input.h"
#include "Support/Wording.h"

#include "llvm/Support/FileSystem.h"

namespace tileproof {
namespace {

void checkXrtFiles(const XrtCommand &command) {
  FilePlan plan;
  plan.reads(command.design);
  plan.reads(command.choice);
  for (const std::string &file : command.request.program)
    plan.reads(file);
  plan.writes("the program's output", "-");
  plan.uses(command.load);
  plan.writes("--trace", command.trace);
  plan.writes("--report", command.page, Contents::Page);
  orThrow(plan.check());
}

} // namespace

int XrtCommand::run() const {
  if (printsRoot) {
    llvm::outs() << npu::xrtRoot() << '\n';
    return 0;
  }
  if (request.program.empty())
    return static_cast<int>(
        complain("give a design, and then a program to run, as in 'tileproof "
                 "xrt design.mlir test.cpp'"));
  checkXrtFiles(*this);

  // A design that the compiler refuses has no xclbin. Its warnings come later.
  SessionOptions fitting = choice;
  fitting.stopAfter = SessionOptions::Stage::Fit;
  Session session = openInput(design, fitting);
  if (session.design().devices.empty() ||
      session.check().verdict() == Report::Verdict::Faulty) {
    Report report = session.check();
    if (report.verdict() == Report::Verdict::Ok)
      return static_cast<int>(complain("there is no 'aie.device' to run"));
    printFindings(report);
    return static_cast<int>(statusOf(report.internal().findings.verdict()));
  }

  for (const std::string &name : load.layouts)
    llvm::errs() << session.layout(name).text;
  npu::XrtEnding ending = npu::launch(session, saved(), request);
  const std::string &program = request.program.front();
  if (!ending.program.signal.empty())
    complain(
        cat("'", program, "' was ended by a signal: ", ending.program.signal));
  if (!ending.missingCalls.empty())
    return static_cast<int>(complain(cat(
        "'", program,
        "' needs what tileproof's XRT lacks: ", listed(ending.missingCalls))));
  if (ending.hadUsageError)
    return static_cast<int>(ExitStatus::Usage);
  if (ending.verdict == Report::Verdict::Ok && ending.program.status == 0 &&
      ending.leftExpectations) {
    complain(
        cat("--expect was not compared in full; let '", program,
            "' run the design, and end by returning or with exit, not _exit"));
    return static_cast<int>(ExitStatus::Undecided);
  }
  if (ending.verdict == Report::Verdict::Ok)
    return ending.program.status;
  return static_cast<int>(ending.verdict == Report::Verdict::Faulty
                              ? ExitStatus::Faulty
                              : ExitStatus::Undecided);
}

} // namespace tileproof
