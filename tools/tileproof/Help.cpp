#include "Help.h"

#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <array>

namespace tileproof {
namespace {

struct CommandHelp {
  std::string_view command;
  /// What follows the command's name.
  std::string_view usage;
  /// Paragraphs, one a line.
  std::string_view about;
  std::string_view examples;
};

constexpr auto commandHelps = std::to_array<CommandHelp>({
    {"tileproof", "SUBCOMMAND [OPTIONS] ...",
     "Use 'python' for an IRON script, 'check' or 'run' for a design's MLIR, "
     "and 'xrt' for a host program. 'tileproof SUBCOMMAND --help' gives the "
     "options of each.\n"
     "The exit status is 0 if no error is found, 1 for a faulty design, 2 for "
     "wrong usage, and 3 if tileproof cannot tell.",
     "tileproof python design.py\n"
     "tileproof check design.mlir\n"
     "tileproof explain fifo-starved"},
    {"check", "[OPTIONS] FILE...",
     "It reports what the compiler would refuse, deadlocks, races and accesses "
     "out of bounds, and suggests fixes where it can. It needs no "
     "kernels and no input data. It also verifies Intel vISA files.\n"
     "The verdict is ok (exit status 0), faulty (1) or undecided (3).",
     "tileproof check design.mlir\n"
     "python design.py | tileproof check -"},
    {"run", "[OPTIONS] DESIGN",
     "It checks the design, compiles its kernels for this computer, and runs "
     "its runtime sequence. Arguments of the sequence "
     "are named by their numbers, counted from 0.",
     "tileproof run design.mlir --kernel=scale.cc --in=0=a.npy --out=1=b.npy"},
    {"python", "[OPTIONS] SCRIPT [ARGUMENT...]",
     "Use it in place of 'python'. Each design is checked when IRON compiles "
     "it, and each call runs on the simulated array, with the kernels that "
     "the script names. Findings point to lines of your Python. tileproof's "
     "options must come before the script.",
     "tileproof python matmul.py -M 512\n"
     "tileproof python --npu=npu1 -m pytest tests/"},
    {"host", "[OPTIONS] DESIGN [PROGRAM] [-- ARGUMENT...]",
     "This is for C++ programs that include mlir-aie's test_library.h and "
     "aie_inc.cpp. For a program that uses XRT, see 'tileproof xrt'.",
     "tileproof host aie.mlir test.cpp"},
    {"xrt", "[OPTIONS] DESIGN PROGRAM... [-- ARGUMENT...]",
     "The program runs unmodified, with tileproof in place of XRT and the "
     "NPU. You need not build its xclbin or its instructions. The program's "
     "own arguments go after --.",
     "tileproof xrt design.mlir --kernel=scale.cc test.cpp -- -x final.xclbin"},
    {"compare", "[OPTIONS] DESIGN...",
     "It runs each design on zeros, and lists the fastest first, with each "
     "one's bottleneck and spare memory. To give --kernel, --kernel-flag or "
     "--kernel-cycles for one design alone, start its value with that "
     "design's file name and =.",
     "tileproof compare small.mlir large.mlir --kernel=scale.cc\n"
     "tileproof compare a.mlir b.mlir --kernel=mm.cc "
     "--kernel-flag=b.mlir=-DM=64"},
    {"trace", "SUBCOMMAND [OPTIONS] ...",
     "A capture is the contents of the trace buffer that a host program saves "
     "after a run on the NPU, often as trace.txt.",
     "tileproof trace summary trace.txt --design=design.mlir"},
    {"summary", "[OPTIONS] CAPTURE",
     "For each traced tile, it gives the durations of the kernel calls and "
     "the share of time spent stalled.",
     "tileproof trace summary trace.txt --design=design.mlir"},
    {"decode", "[OPTIONS] CAPTURE",
     "The formats perfetto and json open in Perfetto's trace viewer, and csv "
     "is a table of the same events. pc-csv and execution-csv are for traces "
     "in the modes Event-PC and Execution.",
     "tileproof trace decode trace.txt --design=design.mlir -o trace.pftrace"},
    {"registers", "[OPTIONS] DESIGN",
     "The result is a CSV table with the tile, the address, the value and the "
     "mask of each write.",
     "tileproof trace registers design.mlir"},
    {"explain", "[OPTIONS] [RULE]",
     "Each finding ends with the name of its rule in brackets, such as "
     "[fifo-starved]. Without a name, this lists all the rules.",
     "tileproof explain fifo-starved\n"
     "tileproof explain deadlock"},
});

constexpr size_t lineWidth = 80;
constexpr size_t helpColumn = 28;

/// `opt` and `lsp` have none here, as they print their own help.
CommandHelp helpOf(const CLI::App &command) {
  const auto *found = std::ranges::find(commandHelps, command.get_name(),
                                        &CommandHelp::command);
  return found == commandHelps.end() ? CommandHelp() : *found;
}

/// `start`, and then the text in lines that begin at `column`.
std::string wrapped(std::string start, size_t column, llvm::StringRef text) {
  std::string done;
  std::string line = std::move(start);
  for (llvm::StringRef word : llvm::split(text, ' ')) {
    bool startOverruns = done.empty() && word.begin() == text.begin() &&
                         !line.empty() && line.size() + 2 > column;
    if (startOverruns || line.size() + 1 + word.size() > lineWidth)
      done += std::exchange(line, "") + '\n';
    line.resize(line.size() <= column ? column : line.size() + 1, ' ');
    line += word;
  }
  return done + line + '\n';
}

std::string describeOption(const CLI::Option &option) {
  if (option.get_positional())
    return wrapped("  " + option.get_type_name(), helpColumn,
                   option.get_description() + ".");
  std::vector<std::string> names;
  for (const std::string &name : option.get_snames())
    names.push_back("-" + name);
  for (const std::string &name : option.get_lnames())
    names.push_back("--" + name);
  std::string start = "  " + llvm::join(names, ",");
  if (option.get_items_expected_min() > 0)
    start += " " + option.get_type_name();
  bool repeats = option.get_expected_max() > 1;
  return wrapped(
      start, helpColumn,
      cat(option.get_description(), repeats ? ". May be repeated." : "."));
}

std::string helpText(const CLI::App &command) {
  CommandHelp help = helpOf(command);
  std::string text =
      cat("Usage: ", usageOf(command), "\n\n",
          llvm::StringRef(command.get_description()).rtrim('.'), ".\n");
  for (llvm::StringRef paragraph : llvm::split(help.about, '\n'))
    text += '\n' + wrapped("", 0, paragraph);
  auto addSection = [&](std::string_view heading, const std::string &lines) {
    if (!lines.empty())
      text += cat("\n", heading, ":\n", lines);
  };

  std::string lines;
  for (const CLI::App *inner : command.get_subcommands({}))
    lines += wrapped("  " + inner->get_name(), 13, inner->get_description());
  addSection("Subcommands", std::exchange(lines, ""));
  for (const CLI::Option *option : command.get_options())
    if (option->get_positional())
      lines += describeOption(*option);
  addSection("Arguments", std::exchange(lines, ""));
  for (const std::string &group : command.get_groups()) {
    // An option with no group is hidden.
    for (const CLI::Option *option : command.get_options())
      if (!group.empty() && option->get_group() == group &&
          !option->get_positional())
        lines += describeOption(*option);
    addSection(group, std::exchange(lines, ""));
  }
  for (llvm::StringRef example : llvm::split(help.examples, '\n'))
    lines += cat("  ", example, "\n");
  addSection("Example", lines);
  return text;
}

} // namespace

void useOwnHelp(CLI::App &command) {
  command.formatter_fn([](const CLI::App *app, const std::string &,
                          CLI::AppFormatMode) { return helpText(*app); });
  for (CLI::App *inner : command.get_subcommands({}))
    useOwnHelp(*inner);
}

std::string fullNameOf(const CLI::App &command) {
  const CLI::App *outer = command.get_parent();
  return cat(outer ? fullNameOf(*outer) + " " : "", command.get_name());
}

std::string usageOf(const CLI::App &command) {
  return cat(fullNameOf(command), " ", helpOf(command).usage);
}

} // namespace tileproof
