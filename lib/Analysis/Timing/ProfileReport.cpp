#include "Analysis/Timing/ProfileReport.h"

#include "Diagnostics/Render/JsonReport.h"
#include "Diagnostics/Render/TextReport.h"
#include "Support/Wording.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace tileproof {
namespace {

namespace json = llvm::json;

/// A large design shows its busiest lanes; the JSON has them all.
constexpr size_t mostRows = 24;

int64_t whole(double cycles) { return std::llround(cycles); }

void printLanes(llvm::raw_ostream &out, const Profile &profile,
                std::vector<LaneFigures> lanes) {
  size_t all = lanes.size();
  if (all > mostRows) {
    std::ranges::sort(lanes, std::greater(), [](const LaneFigures &each) {
      return std::tuple(each.critical, each.busy, each.lane);
    });
    lanes.resize(mostRows);
  }
  size_t width = 0;
  for (const LaneFigures &each : lanes)
    width = std::max(width, profile.lanes[each.lane].name.size());
  auto share = [&](double cycles) {
    return llvm::formatv("{0,8:F1}%",
                         100 * cycles / std::max(profile.cycles, 1.0));
  };
  out << '\n'
      << llvm::left_justify("", width)
      << "     busy  waiting critical  mostly waits for\n";
  for (const LaneFigures &each : lanes) {
    out << llvm::left_justify(printable(profile.lanes[each.lane].name), width)
        << share(each.busy) << share(each.waiting) << share(each.critical);
    if (each.waitsFor)
      out << "  " << printable(profile.lanes[*each.waitsFor].name);
    out << '\n';
  }
  if (all > lanes.size())
    out << "(and " << all - lanes.size()
        << " less busy; --format=json has all)\n";
}

std::string listKernels(const auto &kernels) {
  std::vector<std::string> names;
  names.reserve(kernels.size());
  for (const std::string &kernel : kernels)
    names.push_back("@" + printable(kernel));
  return listed(names);
}

void printThroughput(llvm::raw_ostream &out, const Throughput &rates) {
  constexpr double giga = 1e9;
  out << llvm::formatv("Time: {0:F1} us at {1:F0} MHz", rates.microseconds,
                       rates.megahertz);
  if (rates.overheadMicroseconds > 0)
    out << llvm::formatv(", with {0:F0} us of overhead for dispatching",
                         rates.overheadMicroseconds);
  auto print = [&](const Throughput::Rate &rate, const char *what) {
    out << llvm::formatv("  {0,9:F3} {1}, of a peak of {2:F1}\n",
                         rate.reached / giga, what, rate.peak / giga);
  };
  out << '\n';
  print(rates.read, "GB/s from the host");
  print(rates.written, "GB/s to the host");
  if (rates.macs)
    print(*rates.macs, "billion multiply-accumulates a second");
}

void printEstimates(llvm::raw_ostream &out, const Figures &figures) {
  auto at = [](const std::string &line) {
    return line.empty() ? "" : " at " + printable(line);
  };
  for (const auto &[name, kernel] : figures.estimates) {
    auto given = figures.kernelCycles.find(name);
    out << cat(
        "\n@", printable(name), ", ", counted(kernel.calls, "call"), ": ",
        given == figures.kernelCycles.end()
            ? ""
            : cat("taken as ", whole(given->second), " cycles; "),
        "estimate ", whole(kernel.cost.cycles), " cycles, bound ",
        whole(kernel.bound),
        kernel.bound > 0 ? cat(" from ", describe(kernel.busiestSlot)) : "",
        "\n");
    if (kernel.limitedCycles > 0)
      out << cat("  ", whole(100 * kernel.limitedCycles / kernel.cost.cycles),
                 "% is", at(kernel.line), ", limited by ",
                 describe(kernel.limit), "\n");
    for (const KernelEstimate::Hint &hint : kernel.hints)
      out << cat("  to save about ", whole(hint.savedCycles), " cycles",
                 at(hint.line), ", ", describe(hint.remedy), "\n");
  }
}

/// Tiles with as much to spare share a line.
void printMemory(llvm::raw_ostream &out, const Figures &figures) {
  std::map<std::pair<uint64_t, uint64_t>, std::vector<std::string>> tiles;
  for (const TileMemory &each : figures.memory)
    tiles[{each.spareBytes, each.spareBytes + each.usedBytes}].push_back(
        cat(each.tile));
  if (!tiles.empty())
    out << "\nSpare memory:\n";
  for (const auto &[bytes, names] : tiles)
    out << cat("  ", bytes.first, " of ", bytes.second, " bytes on ",
               listed(names), "\n");
}

json::Value asJson(const Throughput::Rate &rate) {
  return json::Object{{"per_second", rate.reached}, {"peak", rate.peak}};
}

json::Value asJson(const KernelEstimate &kernel) {
  json::Array hints;
  for (const KernelEstimate::Hint &hint : kernel.hints)
    hints.push_back(json::Object{{"remedy", nameOf(hint.remedy)},
                                 {"saves", whole(hint.savedCycles)},
                                 {"line", validUtf8(hint.line)}});
  return json::Object{{"calls", kernel.calls},
                      {"estimate", whole(kernel.cost.cycles)},
                      {"bound", whole(kernel.bound)},
                      {"busiest_slot", nameOf(kernel.busiestSlot)},
                      {"limit", nameOf(kernel.limit)},
                      {"line", validUtf8(kernel.line)},
                      {"macs", whole(kernel.cost.macs)},
                      {"hints", std::move(hints)}};
}

json::Value asJson(const CallRhythm &rhythm) {
  return json::Object{{"calls", rhythm.calls},
                      {"period", whole(rhythm.period)},
                      {"first_to_last", whole(rhythm.firstToLast)}};
}

json::Value asJson(const Profile &profile, const LaneFigures &figures) {
  const Profile::Lane &lane = profile.lanes[figures.lane];
  json::Object object{{"name", validUtf8(lane.name)},
                      {"busy", whole(figures.busy)},
                      {"waiting", whole(figures.waiting)},
                      {"critical", whole(figures.critical)},
                      {"bytes", lane.words * wordBytes}};
  if (figures.waitsFor)
    object["waits_for"] = validUtf8(profile.lanes[*figures.waitsFor].name);
  if (figures.bytesPerCycle)
    object["bytes_per_cycle"] = *figures.bytesPerCycle;
  return object;
}

} // namespace

void printProfile(llvm::raw_ostream &out, const Profile &profile,
                  const Figures &figures) {
  out << "Predicted: " << (profile.untimedKernels.empty() ? "" : "at least ")
      << whole(profile.cycles) << " cycles. " << printable(figures.bottleneck)
      << '\n';
  if (!profile.untimedKernels.empty())
    out << "This is a bound that leaves out the time in "
        << listKernels(profile.untimedKernels)
        << "; give that with --kernel-cycles or --calibrate, or let `tileproof "
           "run --profile` estimate it.\n";
  if (std::vector<std::string> names = figures.estimatedKernels();
      !names.empty())
    out << "The time in " << listKernels(names)
        << " is estimated from the source; --kernel-cycles or --calibrate "
           "gives "
           "a measured one.\n";
  printThroughput(out, figures.throughput);
  for (const LaneFigures &each : figures.lanes)
    if (const Profile::Lane &lane = profile.lanes[each.lane];
        each.bytesPerCycle && !lane.port->sends())
      out << llvm::formatv(
          "Steady state: {0:F3} bytes a cycle into the host, at {1}\n",
          *each.bytesPerCycle, printable(lane.name));
  printLanes(out, profile, figures.lanes);
  printEstimates(out, figures);
  printMemory(out, figures);

  if (!figures.comparisons.empty())
    out << '\n';
  for (const auto &[kernel, cycles] : figures.kernelCycles)
    if (!figures.comparisons.empty())
      out << "@" << printable(kernel) << " takes " << whole(cycles)
          << " cycles\n";
  for (const Comparison &each : figures.comparisons)
    out << cat("core ", each.tile, ", ", counted(each.measured.calls, "call"),
               ": period ", whole(each.predicted.period), " (measured ",
               whole(each.measured.period), "), first to last ",
               whole(each.predicted.firstToLast), " (measured ",
               whole(each.measured.firstToLast), ")\n");

  if (!figures.depths.empty())
    out << "\nThe least depths that reach full throughput, each with the "
           "others as they are:\n";
  for (const DepthAdvice &each : figures.depths)
    out << cat("  ", printable(each.fifos.front()),
               each.fifos.size() > 1
                   ? cat(" and ", each.fifos.size() - 1, " like it")
                   : "",
               ": ", each.least, " (now ", each.present, "), ",
               whole(each.cycles), " cycles, ", std::abs(each.bytes), " bytes ",
               each.bytes < 0 ? "less" : "more", " on a tile\n");
  if (figures.withholdsAdvice)
    out << cat("\nThere is no advice on ",
               figures.depths.empty() ? "" : "the other ",
               "depths, as it would depend on the time in ",
               listKernels(profile.untimedKernels), ".\n");
}

json::Value profileAsJson(const Profile &profile, const Figures &figures) {
  json::Array lanes;
  for (const LaneFigures &each : figures.lanes)
    lanes.push_back(asJson(profile, each));
  json::Object kernels;
  for (const std::string &kernel : profile.kernels) {
    auto cycles = figures.kernelCycles.find(kernel);
    kernels[validUtf8(kernel)] = cycles == figures.kernelCycles.end()
                                     ? json::Value(nullptr)
                                     : whole(cycles->second);
  }
  json::Object estimates;
  for (const auto &[name, kernel] : figures.estimates)
    estimates[validUtf8(name)] = asJson(kernel);
  for (const std::string &name : figures.estimatedKernels())
    kernels[validUtf8(name)] = whole(figures.estimates.at(name).cost.cycles);
  json::Array memory;
  for (const TileMemory &each : figures.memory)
    memory.push_back(json::Object{{"column", each.tile.column},
                                  {"row", each.tile.row},
                                  {"used", each.usedBytes},
                                  {"spare", each.spareBytes}});
  const Throughput &rates = figures.throughput;
  json::Array comparisons;
  for (const Comparison &each : figures.comparisons)
    comparisons.push_back(json::Object{{"column", each.tile.column},
                                       {"row", each.tile.row},
                                       {"measured", asJson(each.measured)},
                                       {"predicted", asJson(each.predicted)},
                                       {"in_kernels", each.inKernels}});
  json::Array depths;
  for (const DepthAdvice &each : figures.depths)
    for (const std::string &fifo : each.fifos)
      depths.push_back(json::Object{{"fifo", validUtf8(fifo)},
                                    {"present", each.present},
                                    {"least", each.least},
                                    {"cycles", whole(each.cycles)},
                                    {"bytes", each.bytes}});
  return json::Object{{"cycles", whole(profile.cycles)},
                      {"bottleneck", validUtf8(figures.bottleneck)},
                      {"slowest_part", validUtf8(figures.slowestPart)},
                      {"microseconds", rates.microseconds},
                      {"overhead_microseconds", rates.overheadMicroseconds},
                      {"megahertz", rates.megahertz},
                      {"bytes_read", asJson(rates.read)},
                      {"bytes_written", asJson(rates.written)},
                      {"macs", rates.macs ? asJson(*rates.macs) : nullptr},
                      {"memory", std::move(memory)},
                      {"kernels", std::move(kernels)},
                      {"estimates", std::move(estimates)},
                      {"lanes", std::move(lanes)},
                      {"comparisons", std::move(comparisons)},
                      {"depths", std::move(depths)}};
}

} // namespace tileproof
