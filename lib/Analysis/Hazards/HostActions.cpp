#include "Analysis/Hazards/HostActions.h"

#include "Sim/DescriptorWords.h"
#include "Support/Wording.h"

#include <set>

namespace tileproof {
namespace {

/// The buffer that starts last, at or below an address; null if none does.
const Buffer *bufferBelow(const Configuration &configuration, Coord tile,
                          uint32_t address) {
  const Buffer *nearest = nullptr;
  for (const Buffer &buffer : configuration.buffers)
    if (buffer.tile == tile && buffer.address <= address && buffer.bytes > 0 &&
        (!nearest || buffer.address > nearest->address))
      nearest = &buffer;
  return nearest;
}

bool holds(const Buffer &buffer, uint32_t address) {
  return address - buffer.address < buffer.bytes;
}

} // namespace

HostActions::HostActions(const Configuration &configuration, uint32_t number,
                         std::span<const Sequence *const> sequences)
    : configuration(configuration), parts({configuration.setUp}) {
  for (const Sequence *sequence : sequences) {
    std::span<const Instruction> rest = sequence->instructions;
    for (uint32_t loaded = 0;;) {
      auto load = std::ranges::find_if(rest, [](const Instruction &each) {
        return std::holds_alternative<Load>(each.action);
      });
      if (loaded == number)
        parts.emplace_back(rest.begin(), load);
      if (load == rest.end())
        break;
      loaded = std::get<Load>(load->action).configuration;
      rest = {load + 1, rest.end()};
    }
  }
}

void HostActions::forEachBd(
    const std::function<void(Coord, const BufferDescriptor &)> &visit) const {
  forEach<WriteDescriptor>([&](const WriteDescriptor &write, OpId) {
    visit(write.tile, write.descriptor);
  });
  const TargetModel &device = *configuration.device;
  std::map<std::pair<Coord, uint32_t>, RegisterWords> written;
  forEach<WriteWords>([&](const WriteWords &write, OpId) {
    auto [tile, offset] = write.first;
    for (uint32_t word : write.words) {
      std::optional<RegisterPlace> place =
          RegisterMap(device, tile).locate(offset);
      offset += wordBytes;
      if (!place || place->block->kind != Register::BufferDescriptor)
        continue;
      RegisterWords &words = written[{tile, place->unit}];
      words.block = place->block;
      uint32_t &stored = words.words[place->word];
      stored = (stored & ~write.mask) | (word & write.mask);
      // The valid bit is in the last word.
      if (place->word + 1 == place->block->words)
        visit(tile, decode(device, tile, words));
    }
  });
}

void findStrayWrites(const HostActions &host, FindingList &report) {
  const Configuration &configuration = host.configuration;
  // A BD that names no buffer may use memory that none holds.
  std::optional<std::set<Coord>> rawTiles;
  auto usesRawMemory = [&](Coord tile) {
    if (!rawTiles) {
      rawTiles.emplace();
      host.forEachBd([&](Coord owner, const BufferDescriptor &bd) {
        if (!bd.buffer)
          rawTiles->insert(owner);
      });
    }
    return rawTiles->contains(tile);
  };
  std::set<OpId> reported;
  host.forEach<WriteMemory>([&](const WriteMemory &write, OpId at) {
    if (write.buffer &&
        write.address - write.buffer->address < write.buffer->bytes)
      return;
    const Buffer *named = write.buffer ? bufferBelow(configuration, write.tile,
                                                     write.buffer->address)
                                       : nullptr;
    const Buffer *below = bufferBelow(configuration, write.tile, write.address);
    bool inBuffer = below && holds(*below, write.address);
    if (!named && (!below || inBuffer ||
                   configuration.device->kindOf(write.tile) != TileKind::Core ||
                   usesRawMemory(write.tile)))
      return;
    if (!reported.insert(at).second)
      return;
    const Buffer &missed = named ? *named : *below;
    Finding &finding = report.add(
        Rule::RtpOutOfBounds, at,
        cat(named ? "this writes word "
                  : cat("no buffer holds address ", hex(write.address),
                        " of tile ", write.tile, ": this writes word "),
            (write.address - missed.address) / wordBytes, " of ", missed.name,
            ", which has ", (missed.bytes + wordBytes - 1) / wordBytes,
            inBuffer ? cat(", and so writes into ", below->name) : ""));
    finding.note(missed.at, "its size is given here");
    // A kernel may know the address.
    if (!named)
      finding.severity = Severity::Warning;
  });
}

} // namespace tileproof
