// tileproof explain

#ifndef TILEPROOF_TOOL_EXPLAINCOMMAND_H
#define TILEPROOF_TOOL_EXPLAINCOMMAND_H

#include "Command.h"

namespace tileproof {

struct ExplainCommand {
  enum class Example : uint8_t { None, Faulty, Fixed };

  /// A rule, or a class whose rules to list.
  std::string name = "all";
  Example example = Example::None;
  bool reference = false;

  ExitStatus run() const;
};

} // namespace tileproof

#endif
