#include "Sim/ControlPort.h"

#include "Sim/Channel.h"
#include "Sim/RegisterView.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

/// The stream's header, and then the word that says what to do.
constexpr uint32_t headerWords = 2;

struct Command {
  enum Operation : uint8_t { Write, Read };

  explicit Command(uint32_t word)
      : offset(word & 0xFFFFF), count((word >> 20 & 3) + 1),
        operation(word >> 22 & 3), replyId((word >> 24) % packetIds) {}

  uint32_t offset;
  uint32_t count;
  uint32_t operation;
  uint32_t replyId;
};

} // namespace

ControlPort::ControlPort(Fabric &fabric, RegisterView &registers, Coord tile)
    : Agent(fabric.scheduler, Controller, {tile, Port::Control}),
      sink(fabric.streams.sinkAt({tile, Port::Control, Direction::S2MM})),
      source(fabric.streams.sourceAt({tile, Port::Control, Direction::MM2S})),
      fabric(fabric), registers(registers), target{tile},
      backing{reinterpret_cast<std::byte *>(words.data())} {
  sink.owner = source.owner = this;
  expect(Phase::Headers, headerWords);
  fabric.scheduler.wake(*this);
}

void ControlPort::expect(Phase next, uint32_t length) {
  phase = next;
  transfer.start({&backing, 0}, {}, length);
}

OpId ControlPort::origin() const {
  for (const StreamSource *source : sink.sources)
    if (source->owner && source->owner->kind == DmaChannel)
      if (OpId at = static_cast<Channel *>(source->owner)->current().at)
        return at;
  return sink.sources.empty() ? OpId{}
                              : sink.sources.front()->paths.front().route->at;
}

void ControlPort::obey() {
  if (!fabric.memory.holdsData()) {
    fabric.loseTrack(Rule::UnknownControl, origin(),
                     cat("this sends control packets to tile ", target.tile,
                         ", and what they do is in the data; 'tileproof run' "
                         "with real inputs can follow them"));
    // From here on it only takes what comes.
    return transfer.start({}, {}, INT64_MAX);
  }
  Command command(words[1]);
  target.offset = command.offset;
  count = command.count;
  if (command.operation == Command::Write)
    return expect(Phase::Data, count);
  if (command.operation != Command::Read) {
    fabric.loseTrack(Rule::NotModelled, origin(),
                     cat("what operation ", command.operation,
                         " of a control packet does is not documented"));
    return expect(Phase::Headers, headerWords);
  }
  for (uint32_t i = 0; i < count; ++i)
    words[i] = registers.read({target.tile, target.offset + i * wordBytes})
                   .value_or(0);
  fabric.streams.beginPacket(source, {command.replyId});
  expect(Phase::Reply, count);
}

void ControlPort::takeTurn() {
  ++fabric.steps;
  if (!(isReplying() ? fabric.streams.send(source, transfer)
                     : fabric.streams.receive(sink, transfer)))
    return;
  fabric.scheduler.wake(*this);
  if (phase == Phase::Headers)
    return obey();
  if (isReplying()) {
    fabric.streams.endPacket(source);
  } else {
    fabric.observers.tell(&Observer::polled, nullptr);
    registers.write({target, {words.begin(), words.begin() + count}}, origin());
  }
  expect(Phase::Headers, headerWords);
}

} // namespace tileproof
