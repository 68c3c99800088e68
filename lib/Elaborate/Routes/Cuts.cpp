// Proves that flows cannot be routed, by a rectangle of tiles that more streams
// must enter or leave than there are links. A circuit takes a link for itself,
// however many receivers it has, and all packets together need one more.

#include "Elaborate/Routes/Flows.h"
#include "Elaborate/Steps.h"

namespace tileproof {
namespace {

struct Area {
  Coord first;
  Coord last;

  bool holds(const Area &other) const {
    return first.column <= other.first.column && first.row <= other.first.row &&
           other.last.column <= last.column && other.last.row <= last.row;
  }
  bool avoids(const Area &other) const {
    return other.last.column < first.column || other.last.row < first.row ||
           last.column < other.first.column || last.row < other.first.row;
  }
  Area around(const Area &other) const {
    return {{std::min(first.column, other.first.column),
             std::min(first.row, other.first.row)},
            {std::max(last.column, other.last.column),
             std::max(last.row, other.last.row)}};
  }
  int32_t size() const {
    return (last.column - first.column + 1) * (last.row - first.row + 1);
  }
  template <typename Visit>
  void forEach(Visit visit) const {
    for (int32_t column = first.column; column <= last.column; ++column)
      for (int32_t row = first.row; row <= last.row; ++row)
        visit(Coord{column, row});
  }
};

/// A circuit with all its receivers, or a packet flow with one. Each end is
/// all the places that its tile may have.
struct Net {
  OpId at;
  Junction source;
  bool isPackets = false;
  Area from;
  llvm::SmallVector<Area, 1> to;

  bool crosses(const Area &area, bool enters) const {
    return (enters ? area.avoids(from) : area.holds(from)) &&
           llvm::any_of(to, [&](const Area &end) {
             return enters ? area.holds(end) : area.avoids(end);
           });
  }
};

struct Heading {
  Bundle output;
  Bundle input;
  Coord step;
};

constexpr auto headings =
    std::to_array<Heading>({{Bundle::South, Bundle::North, {0, -1}},
                            {Bundle::North, Bundle::South, {0, 1}},
                            {Bundle::West, Bundle::East, {-1, 0}},
                            {Bundle::East, Bundle::West, {1, 0}}});

Coord ahead(Coord tile, const Heading &heading, int32_t steps = 1) {
  return {tile.column + steps * heading.step.column,
          tile.row + steps * heading.step.row};
}

/// The tiles whose links of one heading enter or leave an area.
Area sendersAcross(Area area, const Heading &heading, bool enters) {
  bool rises = heading.step.column + heading.step.row > 0;
  auto narrow = [&](int32_t Coord::*axis) {
    area.first.*axis = area.last.*axis =
                           rises == enters ? area.first.*axis : area.last.*axis;
  };
  narrow(heading.step.row == 0 ? &Coord::column : &Coord::row);
  return enters ? Area{ahead(area.first, heading, -1),
                       ahead(area.last, heading, -1)}
                : area;
}

std::string nameOfArea(const Area &area) {
  return area.size() == 1 ? cat("tile ", area.first)
                          : cat("tiles ", area.first, " to ", area.last);
}

class CutSearch {
public:
  explicit CutSearch(Elaboration &work);
  void run();

private:
  uint32_t links(Coord from, const Heading &heading) const;
  uint32_t links(const Area &senders, const Heading &heading) const;
  bool someLinkMayBeCrowded() const;
  bool isTooNarrow(const Area &area, bool enters) const;
  void report(const Area &area, bool enters);

  Elaboration &work;
  const TargetModel &device;
  std::vector<Net> nets;
};

CutSearch::CutSearch(Elaboration &work) : work(work), device(work.device) {
  // Where the compiler might put the tiles that we have placed.
  std::map<Coord, Area> leeway;
  for (auto [value, place] : work.tiles) {
    aie::TileInfo info = *aie::tileInfo(value);
    if (info.coord())
      continue;
    Area &area = leeway.try_emplace(place, Area{place, place}).first->second;
    for (uint32_t i = 0; i < device.tileCount(); ++i)
      if (Coord tile = device.tileAt(i);
          device.kindOf(tile) == info.kind &&
          info.column.value_or(tile.column) == tile.column &&
          info.row.value_or(tile.row) == tile.row)
        area = area.around({tile, tile});
  }
  auto areaOf = [&](Coord tile) {
    return leeway.contains(tile) ? leeway[tile] : Area{tile, tile};
  };
  for (const auto &[source, hops] : work.configuration.switches.flows) {
    Net circuit = {{}, source, false, areaOf(source.tile), {}};
    for (const Hop &hop : hops) {
      // Placed side by side, such tiles might share memory instead.
      if (device.kindOf(source.tile) == device.kindOf(hop.output.tile) &&
          (leeway.contains(source.tile) || leeway.contains(hop.output.tile)))
        continue;
      if (hop.match) {
        nets.push_back(
            {hop.at, source, true, circuit.from, {areaOf(hop.output.tile)}});
      } else {
        circuit.at = circuit.to.empty() ? hop.at : circuit.at;
        circuit.to.push_back(areaOf(hop.output.tile));
      }
    }
    if (!circuit.to.empty())
      nets.push_back(std::move(circuit));
  }
}

uint32_t CutSearch::links(Coord from, const Heading &heading) const {
  Coord to = ahead(from, heading);
  if (!device.contains(from) || !device.contains(to))
    return 0;
  const Architecture &architecture = *device.architecture;
  return std::min(portCount(architecture, device.kindOf(from), heading.output,
                            /*master=*/true),
                  portCount(architecture, device.kindOf(to), heading.input,
                            /*master=*/false));
}

uint32_t CutSearch::links(const Area &senders, const Heading &heading) const {
  uint32_t count = 0;
  senders.forEach([&](Coord tile) { count += links(tile, heading); });
  return count;
}

/// A net that crosses a cut does so within the box around its ends too. So if
/// each link could carry every net whose box holds it, no cut is too narrow.
bool CutSearch::someLinkMayBeCrowded() const {
  // No side of a switch that has links has fewer.
  constexpr size_t fewestLinks = 4;
  if (nets.size() <= fewestLinks)
    return false;
  std::vector<uint32_t> wanted(size_t{device.tileCount()} * headings.size());
  bool isCrowded = false;
  for (const Net &net : nets) {
    Area box = net.from;
    for (const Area &end : net.to)
      box = box.around(end);
    box.forEach([&](Coord tile) {
      for (auto [i, heading] : llvm::enumerate(headings))
        if (Coord next = ahead(tile, heading); box.holds({next, next}))
          isCrowded |= ++wanted[device.indexOf(tile) * headings.size() + i] >
                       links(tile, heading);
    });
    if (isCrowded)
      return true;
  }
  return false;
}

bool CutSearch::isTooNarrow(const Area &area, bool enters) const {
  uint32_t room = 0;
  for (const Heading &heading : headings)
    if (room < nets.size())
      room += links(sendersAcross(area, heading, enters), heading);
  if (room >= nets.size())
    return false;
  uint32_t circuits = 0;
  bool hasPackets = false;
  for (const Net &net : nets)
    if (net.crosses(area, enters)) {
      hasPackets |= net.isPackets;
      circuits += !net.isPackets;
    }
  return circuits + hasPackets > room;
}

void CutSearch::report(const Area &area, bool enters) {
  std::vector<std::string> sides;
  for (const Heading &heading : headings) {
    Area senders = sendersAcross(area, heading, enters);
    if (uint32_t count = links(senders, heading))
      sides.push_back(cat("the ", count, " ", nameOf(heading.output),
                          " ports of ", nameOfArea(senders)));
  }
  std::multimap<OpId, std::string> users;
  bool hasPackets = false;
  for (const Net &net : nets)
    if (net.crosses(area, enters) &&
        !(net.isPackets && std::exchange(hasPackets, true)))
      users.emplace(net.at,
                    net.isPackets
                        ? "these packets need one, which others may share"
                        : cat("this circuit from ", net.source, " needs one"));
  Finding &finding = work.error(
      Rule::FlowsUnroutable, users.rbegin()->first,
      cat(users.size(), " streams must ", enters ? "enter " : "leave ",
          nameOfArea(area), ", but the only links are ", listed(sides),
          "; move a tile, or send some streams as packets"));
  for (const auto &[at, message] : users)
    finding.note(at, message);
}

void CutSearch::run() {
  if (!someLinkMayBeCrowded())
    return;
  std::optional<std::pair<Area, bool>> smallest;
  Area all = {{0, 0}, {device.columns - 1, device.rows - 1}};
  all.forEach([&](Coord first) {
    Area{first, all.last}.forEach([&](Coord last) {
      Area area = {first, last};
      for (bool enters : {true, false})
        if ((!smallest || area.size() < smallest->first.size()) &&
            isTooNarrow(area, enters))
          smallest = {area, enters};
    });
  });
  if (smallest)
    report(smallest->first, smallest->second);
}

/// A port of a switch passes either one circuit or packets.
void checkPortModes(Elaboration &work) {
  std::set<std::pair<Junction, bool>> refused;
  for (const auto &[source, hops] : work.configuration.switches.flows) {
    auto sent =
        std::ranges::find_if(hops, [](const Hop &hop) { return !hop.match; });
    for (const Hop &hop : hops) {
      auto driver = work.drivers.find(hop.output);
      bool sends = sent != hops.end();
      if (!hop.match || (!sends && driver == work.drivers.end()))
        continue;
      const Junction &port = sends ? source : hop.output;
      if (refused.emplace(port, sends).second)
        work.error(Rule::FlowsUnroutable, hop.at,
                   cat("these packets ", sends ? "start" : "end", " at ", port,
                       ", but a port that has a circuit takes no packets"))
            .note(sends ? sent->at : driver->second.second,
                  "this is the circuit");
    }
  }
}

} // namespace

void checkRoutable(Elaboration &work) {
  if (work.failed())
    return;
  checkPortModes(work);
  CutSearch(work).run();
}

} // namespace tileproof
