#include "Analysis/Hangs/Instructions.h"

#include "Support/Wording.h"

#include <algorithm>

namespace tileproof {
namespace {

std::string describe(const Configuration &configuration, const Action &action) {
  auto word = [&](TileAddress at) { return describeWord(configuration, at); };
  if (const auto *push = std::get_if<Push>(&action))
    return cat("start BD ", push->firstDescriptor, " on ", push->channel);
  if (const auto *await = std::get_if<Await>(&action))
    return cat("wait for a TCT from ", await->channel);
  if (const auto *set = std::get_if<SetLock>(&action))
    return cat("set ", configuration.nameOfLock(set->lock), " to ", set->value);
  if (const auto *write = std::get_if<WriteMemory>(&action))
    return cat("write ", hex(write->value), " to ",
               word({write->tile, write->address}));
  if (const auto *write = std::get_if<WriteWords>(&action))
    return cat("write ", counted(write->words.size(), "word"), " to ",
               word(write->first));
  if (const auto *patch = std::get_if<PatchAddress>(&action))
    return cat("put the address of argument ",
               HostAddress::argumentOf(patch->amount.value_or(0)).value_or(0),
               " into ", word(patch->low));
  if (const auto *poll = std::get_if<Poll>(&action))
    return cat("poll ", word(poll->word));
  return "load a configuration";
}

} // namespace

std::string describeWord(const Configuration &configuration, TileAddress word) {
  for (const Buffer &buffer : configuration.buffers)
    if (buffer.tile == word.tile && word.offset - buffer.address < buffer.bytes)
      return cat("word ", (word.offset - buffer.address) / wordBytes, " of ",
                 buffer.name);
  std::optional<RegisterPlace> place =
      RegisterMap(*configuration.device, word.tile).locate(word.offset);
  if (place) {
    Port channel = {word.tile, Port::Dma, place->block->direction, place->unit};
    switch (place->block->kind) {
    case Register::BufferDescriptor:
      return cat("BD ", place->unit, " of tile ", word.tile);
    case Register::ChannelControl:
      return cat("the control register of ", channel);
    case Register::ChannelQueue:
      return cat("the queue of ", channel);
    case Register::ChannelStatus:
      return cat("the status of ", channel);
    case Register::LockValue:
      return configuration.nameOfLock(
          lockIdOf(*configuration.device, word.tile, place->unit));
    case Register::CoreControl:
      return cat("the control register of core ", word.tile);
    case Register::CoreStatus:
      return cat("the status of core ", word.tile);
    default:
      break;
    }
  }
  return cat("the word at ", hex(word.offset), " of tile ", word.tile);
}

void nameInstructions(const Configuration &configuration,
                      const Sequence &sequence, FindingList &report) {
  auto rename = [&](OpId &at, std::string &message) {
    std::optional<uint32_t> number = at.instruction();
    if (!number)
      return;
    auto found = std::ranges::find(sequence.instructions, at, &Instruction::at);
    message = cat("instruction ", *number, " (",
                  describe(configuration, found->action), "): ", message);
    at = sequence.at;
  };
  for (Finding &finding : report.takeFindings()) {
    rename(finding.at, finding.message);
    for (Note &note : finding.notes)
      rename(note.at, note.message);
    report.add(std::move(finding));
  }
}

} // namespace tileproof
