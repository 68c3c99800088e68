// Lets a run say where it was, before Ctrl-C ends it.

#ifndef TILEPROOF_TOOL_INTERRUPTION_H
#define TILEPROOF_TOOL_INTERRUPTION_H

namespace tileproof {

/// While one lives, SIGINT is put off for up to two seconds. It then has its
/// usual effect, as it does when this is destroyed or a second one comes.
class Interruption {
public:
  Interruption();
  Interruption(const Interruption &) = delete;
  Interruption &operator=(const Interruption &) = delete;
  ~Interruption();

  static bool isPending();
};

} // namespace tileproof

#endif
