#include "Analysis/Hazards/RouteHazards.h"

#include "Support/Wording.h"

#include <bit>
#include <set>

namespace tileproof {

void findShadowedRules(const HostActions &host, bool hangs,
                       FindingList &report) {
  const Configuration &configuration = host.configuration;
  uint32_t idsSent = 0;
  if (hangs)
    host.forEachBd([&](Coord, const BufferDescriptor &bd) {
      idsSent |= bd.packet ? 1U << bd.packet->id % packetIds : 0;
    });
  struct Earlier {
    OpId at;
    uint32_t ids;
    std::pair<uint32_t, uint32_t> target;
  };
  std::map<std::pair<Coord, uint32_t>, std::vector<Earlier>> inputs;
  for (const auto &[address, word] : configuration.switches.registers) {
    auto [tile, offset] = address;
    RegisterPlace place =
        *RegisterMap(*configuration.device, tile).locate(offset);
    if (place.block->kind != Register::SwitchRules)
      continue;
    RegisterWords rule = {place.block, 0, {word.value}};
    Hop::Match match = {rule.get(Field::PacketId), rule.get(Field::Mask)};
    Earlier own = {
        word.at, 0, {rule.get(Field::Arbiter), rule.get(Field::Select)}};
    for (uint32_t id = 0; id < packetIds; ++id)
      own.ids |= uint32_t{match.takes(id)} << id;

    std::vector<Earlier> &before = inputs[{tile, place.unit}];
    uint32_t left = own.ids;
    const Earlier *thief = nullptr;
    for (const Earlier &earlier : before) {
      if (!thief && (left & earlier.ids) != 0 && earlier.target != own.target)
        thief = &earlier;
      left &= ~earlier.ids;
    }
    if (left == 0 && thief)
      report
          .add(Rule::RuleShadowed, word.at,
               cat("no packet reaches this rule: an earlier one takes id ",
                   std::countr_zero(own.ids & thief->ids),
                   " and sends it elsewhere"))
          .note(thief->at, "this rule comes first, and its mask matches too")
          .severity =
          (own.ids & idsSent) != 0 ? Severity::Error : Severity::Warning;
    before.push_back(own);
  }
}

void findUnroutedTcts(const HostActions &host, FindingList &report) {
  std::set<Coord> settled;
  for (const Route &route : host.configuration.wiring.routes)
    if (route.source.kind == Port::Control)
      settled.insert(route.source.tile);
  host.forEach<Await>([&](const Await &await, OpId at) {
    // The compiler routes the shims' TCTs by itself.
    Coord tile = await.channel.tile;
    if (tile.row > 0 && settled.insert(tile).second)
      report.add(Rule::TokenUnrouted, at,
                 cat("this waits for a TCT from tile ", tile,
                     ", but no packet flow leads from its TileControl port; "
                     "unless the compiler adds one, the wait never ends"));
  });
}

} // namespace tileproof
