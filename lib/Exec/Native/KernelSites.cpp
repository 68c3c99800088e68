#include "Exec/Native/KernelSites.h"

#include "llvm/ADT/STLExtras.h"

namespace tileproof {
namespace {

std::vector<Site> sitesNeeded(const TargetModel &device, Coord tile,
                              llvm::ArrayRef<const Kernel *> kernels) {
  std::vector<Site> sites;
  auto add = [&](llvm::StringRef symbol, const Site &site) {
    if (llvm::any_of(kernels,
                     [&](const Kernel *each) { return each->needs(symbol); }))
      sites.push_back(site);
  };
  auto lock = [](LockAction action) {
    return Site{.kind = Site::UseLock, .action = action};
  };
  auto words = [](const Port &port, uint32_t count) {
    return Site{.kind = Site::MoveWords, .count = count, .port = port};
  };
  add("tileproofAcquireEqual", lock(LockAction::Acquire));
  add("tileproofAcquireAtLeast", lock(LockAction::AcquireAtLeast));
  add("tileproofRelease", lock(LockAction::Release));
  uint32_t wide = device.architecture->cascadeBytes / wordBytes;
  add("tileproofPutCascade",
      words({tile, Port::Cascade, Direction::MM2S}, wide));
  add("tileproofGetCascade",
      words({tile, Port::Cascade, Direction::S2MM}, wide));
  for (uint32_t i = 0; i < device.limits(tile).corePorts; ++i) {
    add("tileproofPutStream", words({tile, Port::Core, Direction::MM2S, i}, 1));
    add("tileproofEndPacket", words({tile, Port::Core, Direction::MM2S, i}, 0));
    add("tileproofGetStream", words({tile, Port::Core, Direction::S2MM, i}, 1));
  }
  return sites;
}

} // namespace

bool maySynchronise(const TargetModel &device, Coord tile,
                    llvm::ArrayRef<const Kernel *> kernels) {
  return !sitesNeeded(device, tile, kernels).empty();
}

void addKernelSites(Configuration &configuration, uint32_t core,
                    llvm::ArrayRef<const Kernel *> kernels,
                    std::vector<KernelCall> &calls) {
  CoreOutline &outline = configuration.cores[core];
  std::vector<Site> needed =
      sitesNeeded(*configuration.device, outline.tile, kernels);
  if (needed.empty())
    return;
  for (KernelCall &call : calls) {
    // The kernel is a loop beside the calling block, with a way back into it.
    auto block = static_cast<uint32_t>(outline.successors.size());
    outline.successors.push_back({block, call.block});
    outline.successors[call.block].push_back(block);
    for (Site site : needed) {
      site.at = call.at;
      site.block = block;
      call.sites.push_back(outline.sites.size());
      outline.sites.push_back(site);
    }
  }
}

void addDefaultCascades(Configuration &configuration) {
  const TargetModel &device = *configuration.device;
  auto isRouted = [&](const Port &port) {
    return llvm::any_of(configuration.wiring.routes, [&](const Route &route) {
      return route.source == port ||
             llvm::any_of(route.sinks, [&](const Route::Sink &sink) {
               return sink.port == port;
             });
    });
  };
  uint32_t words = cascadeDepth * device.architecture->cascadeBytes / wordBytes;
  for (const CoreOutline &core : configuration.cores) {
    Port from = {core.tile, Port::Cascade, Direction::MM2S};
    Port to = {device.cascadeSuccessor(core.tile, /*eastward=*/false),
               Port::Cascade, Direction::S2MM};
    if (std::ranges::count(core.sites, from, &Site::port) > 0 &&
        device.contains(to.tile) && device.kindOf(to.tile) == TileKind::Core &&
        !isRouted(from) && !isRouted(to))
      configuration.wiring.routes.push_back({.at = core.at,
                                             .source = from,
                                             .sinks = {{to}},
                                             .buffering = {words, words}});
  }
}

} // namespace tileproof
