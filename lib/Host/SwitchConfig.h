// A configuration whose switches and cascades are set only when a host program
// sets them.

#ifndef TILEPROOF_HOST_SWITCHCONFIG_H
#define TILEPROOF_HOST_SWITCHCONFIG_H

#include "Sim/Array.h"

namespace tileproof {

class SwitchConfig {
public:
  /// Nothing is joined yet.
  explicit SwitchConfig(const Configuration &designed);

  /// Each sets what the design says.
  void setSwitches();
  void setCascades();
  /// False if the array is to take this write itself.
  bool write(Coord tile, RegisterPlace place, uint32_t value);
  /// Brings the array's streams up to date.
  void apply(Array &array);

  /// For the array to be made from.
  Configuration live;

private:
  void cutFlows(Coord tile, RegisterPlace place);

  const Configuration &designed;
  bool changed = true;
};

} // namespace tileproof

#endif
