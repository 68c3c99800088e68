// The command line of `tileproof trace`.

#include "SharedOptions.h"
#include "TraceCommand.h"

namespace tileproof {
namespace {

constexpr const char *usualSequence = "the first with a trace";

void addCapture(CLI::App &command, TraceCommand &trace) {
  command
      .add_option("capture", trace.capture,
                  "A trace buffer: hexadecimal text, raw bytes or .npy; - is "
                  "standard input")
      ->type_name("FILE")
      ->required();
  command
      .add_option(
          "--design", trace.design,
          "The traced design, for the names of events, ports and kernels")
      ->type_name("FILE");
  addSequenceChoice(command, trace.choice, usualSequence);
  command
      .add_option(
          "--column-shift", trace.columnShift,
          "The capture's columns minus the design's; worked out by default")
      ->type_name("N")
      ->check(CLI::Range(-127, 127).description(""));
  command
      .add_option("--run", trace.run,
                  "Which run, if the buffer holds several; 1 by default")
      ->type_name("N")
      ->check(CLI::Range(1U, 1'000'000'000U).description(""));
}

void addFormat(CLI::App &command, TraceCommand &trace,
               const std::vector<std::string> &formats,
               const std::string &help) {
  command.add_option("--format", trace.format, help)
      ->type_name(CLI::detail::join(formats, "|"))
      ->transform(CLI::IsMember(formats, CLI::ignore_case).description(""));
}

} // namespace

void addTrace(CLI::App &app, ExitStatus &status) {
  CLI::App *parent =
      app.add_subcommand("trace", "Decode and summarise hardware traces");
  parent->require_subcommand(1);
  auto trace = std::make_shared<TraceCommand>();
  auto add = [&](const char *name, const char *help,
                 ExitStatus (TraceCommand::*run)() const) -> CLI::App & {
    return *parent->add_subcommand(name, help)->callback([trace, run, &status] {
      status = (*trace.*run)();
    });
  };

  CLI::App &summary =
      add("summary", "Say where the time went, and what limits the design",
          &TraceCommand::summarize);
  addCapture(summary, *trace);
  addFormat(summary, *trace, {"text", "json"}, "How to print the summary");
  addReport(summary, trace->page);

  CLI::App &decode =
      add("decode", "Write a capture's events for a viewer, or as a table",
          &TraceCommand::decode);
  addCapture(decode, *trace);
  addFormat(decode, *trace, TraceCommand::decodeFormats(),
            "perfetto by default, unless the output ends in .json or .csv");
  decode
      .add_option("-o,--output", trace->output,
                  "Where to write; standard output by default")
      ->type_name("FILE");

  CLI::App &registers =
      add("registers", "Print the registers that a design's aie.trace ops set",
          &TraceCommand::printRegisters);
  registers
      .add_option("design", trace->design, "An MLIR file; - is standard input")
      ->type_name("FILE")
      ->required();
  addSequenceChoice(registers, trace->choice, usualSequence);
}

} // namespace tileproof
