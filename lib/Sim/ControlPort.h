// A tile's control port, which reads and writes registers as packets ask.

#ifndef TILEPROOF_SIM_CONTROLPORT_H
#define TILEPROOF_SIM_CONTROLPORT_H

#include "Sim/Fabric.h"

namespace tileproof {

class RegisterView;

class ControlPort final : public Agent {
public:
  ControlPort(Fabric &fabric, RegisterView &registers, Coord tile);

  void takeTurn() override;

  bool isReplying() const { return phase == Phase::Reply; }

  StreamSink &sink;
  StreamSource &source;

private:
  enum class Phase : uint8_t { Headers, Data, Reply };

  void expect(Phase next, uint32_t length);
  void obey();
  /// The transfer that sends to this port, or else the route.
  OpId origin() const;

  Fabric &fabric;
  RegisterView &registers;
  Phase phase = Phase::Headers;
  TileAddress target;
  uint32_t count = 0;
  std::array<uint32_t, 4> words = {};
  Backing backing;
  Transfer transfer;
};

} // namespace tileproof

#endif
