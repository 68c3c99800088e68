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
  if (!profile.untimedKernels.empty()) {
    std::vector<std::string> names;
    names.reserve(profile.untimedKernels.size());
    for (const std::string &kernel : profile.untimedKernels)
      names.push_back("@" + printable(kernel));
    out << "This is a bound that leaves out the time in " << listed(names)
        << "; give that with --kernel-cycles or --calibrate.\n";
  }
  for (const LaneFigures &each : figures.lanes)
    if (const Profile::Lane &lane = profile.lanes[each.lane];
        each.bytesPerCycle && !lane.port->sends())
      out << llvm::formatv(
          "Steady state: {0:F3} bytes a cycle into the host, at {1}\n",
          *each.bytesPerCycle, printable(lane.name));
  printLanes(out, profile, figures.lanes);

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
                      {"kernels", std::move(kernels)},
                      {"lanes", std::move(lanes)},
                      {"comparisons", std::move(comparisons)},
                      {"depths", std::move(depths)}};
}

} // namespace tileproof
