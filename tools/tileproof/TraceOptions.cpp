// The command line of `tileproof trace`.

#include "SharedOptions.h"
#include "TraceCommand.h"

namespace tileproof {
namespace {

constexpr const char *usualSequence = "the first with a trace";

void addCapture(CLI::App &command, TraceCommand &trace) {
  command
      .add_option("capture", trace.capture,
                  "The saved trace buffer, as hexadecimal text, raw bytes or a "
                  ".npy file; - reads standard input")
      ->type_name("CAPTURE")
      ->required();
  command
      .add_option(
          "--design", trace.design,
          "The MLIR of the traced design, which gives the events, ports and "
          "kernels their names. Without it, events are only numbered")
      ->type_name("FILE");
  addSequenceChoice(command, trace.choice, usualSequence);
  command
      .add_option("--column-shift", trace.columnShift,
                  "The number of columns by which the driver moved the design "
                  "to the right (default: worked out from the capture)")
      ->type_name("N")
      ->check(numberBetween(-127, 127));
  command
      .add_option("--run", trace.run,
                  "Which run to read, counted from 1, if the capture holds "
                  "several (default: 1)")
      ->type_name("N")
      ->check(numberBetween(1U, 1'000'000'000U));
}

void addFormat(CLI::App &command, TraceCommand &trace,
               const std::vector<std::string> &formats,
               const std::string &help) {
  command.add_option("--format", trace.format, help)
      ->type_name(CLI::detail::join(formats, "|"))
      ->check(expecting(CLI::detail::join(formats, "|"),
                        CLI::IsMember(formats, CLI::ignore_case)))
      ->transform([](const std::string &text) {
        return llvm::StringRef(text).lower();
      });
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
      add("summary", "Show where the time went, and what limits the design",
          &TraceCommand::summarize);
  addCapture(summary, *trace);
  addFormat(summary, *trace, {"text", "json"},
            "The format of the summary (default: text)");
  addReport(summary, trace->page);

  CLI::App &decode =
      add("decode", "Convert a capture for a trace viewer, or to a table",
          &TraceCommand::decode);
  addCapture(decode, *trace);
  addFormat(decode, *trace, TraceCommand::decodeFormats(),
            "The format to write (default: json or csv if the output's name "
            "ends so, and otherwise perfetto)");
  decode
      .add_option("-o,--output", trace->output,
                  "The file to write (default: standard output)")
      ->type_name("FILE");

  CLI::App &registers =
      add("registers", "Print the registers that a design's aie.trace ops set",
          &TraceCommand::printRegisters);
  registers
      .add_option(
          "design", trace->design,
          "The design's MLIR file or build folder; - reads standard input")
      ->type_name("DESIGN")
      ->required();
  addSequenceChoice(registers, trace->choice, usualSequence);
}

} // namespace tileproof
