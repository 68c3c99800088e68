// Numbers of words, told in the largest unit that the user would count in.

#ifndef TILEPROOF_ANALYSIS_HANGS_AMOUNTS_H
#define TILEPROOF_ANALYSIS_HANGS_AMOUNTS_H

#include "Sim/Configuration.h"

#include <initializer_list>

namespace tileproof {

class Unit {
public:
  /// Objects, elements or words: the first that all `amounts` come out even in.
  static Unit largest(const PayloadInfo &payload,
                      std::initializer_list<uint64_t> amounts);
  /// The same, without objects.
  static Unit elements(const PayloadInfo &payload,
                       std::initializer_list<uint64_t> amounts);

  uint64_t count(uint64_t words) const { return words * wordBytes / bytes; }
  /// "16 objects".
  std::string operator()(uint64_t words) const;

  uint64_t bytes = wordBytes;
  std::string_view noun = "word";
};

} // namespace tileproof

#endif
