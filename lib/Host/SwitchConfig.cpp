#include "Host/SwitchConfig.h"

#include "Exec/Native/KernelSites.h"

namespace tileproof {

SwitchConfig::SwitchConfig(const Configuration &designed)
    : live(designed), designed(designed) {
  live.switches = {};
  live.wiring = {};
  if (designed.device->architecture->alternatingRows)
    setCascades();
}

void SwitchConfig::setSwitches() {
  for (const auto &[place, word] : designed.switches.registers)
    live.switches.registers[place] = word;
  live.switches.flows = designed.switches.flows;
  changed = true;
}

void SwitchConfig::setCascades() {
  for (const auto &[tile, sides] : designed.switches.cascades)
    live.switches.cascades[tile] = sides;
  changed = true;
}

/// Only the ends of a flow are known, so only they can be cut.
void SwitchConfig::cutFlows(Coord tile, RegisterPlace place) {
  const TargetModel &device = *live.device;
  const RegisterBlock &block = *place.block;
  bool isMux = block.kind == Register::ShimMux;
  bool output = isMux ? block.direction == Direction::S2MM
                      : block.kind == Register::SwitchOutput;
  std::optional<SwitchPort> port =
      portAt(*device.architecture, device.kindOf(tile), place.unit, output);
  auto isCut = [&](const Junction &end) {
    return end.tile == tile &&
           (isMux ? end.bundle == Bundle::DMA
                  : port == SwitchPort{end.bundle, end.channel, output});
  };
  for (auto &flow : live.switches.flows)
    changed |= std::erase_if(flow.second, [&](const Hop &hop) {
                 return isCut(output ? hop.output : flow.first);
               }) > 0;
  std::erase_if(live.switches.flows,
                [](const auto &flow) { return flow.second.empty(); });
}

bool SwitchConfig::write(Coord tile, RegisterPlace place, uint32_t value) {
  const RegisterBlock &block = *place.block;
  if (block.kind == Register::Cascade) {
    RegisterWords word = {&block, 0, {value}};
    live.switches.cascades[tile] = {word.get(Field::FromWest) != 0,
                                    word.get(Field::ToEast) != 0};
    changed = true;
    return true;
  }
  if (block.kind < Register::SwitchOutput || block.kind > Register::ShimMux ||
      (value != 0 && !live.switches.flows.empty()))
    return false;
  if (block.kind != Register::SwitchRules)
    cutFlows(tile, place);
  Switches::Word &word = live.switches.registers[{
      tile, block.offsetOf(place.unit) + place.word * wordBytes}];
  changed |= std::exchange(word.value, value) != value;
  return true;
}

void SwitchConfig::apply(Array &array) {
  if (!std::exchange(changed, false))
    return;
  live.wiring = traceRoutes(*live.device, live.switches);
  addDefaultCascades(live);
  array.rewire(live.wiring);
}

} // namespace tileproof
