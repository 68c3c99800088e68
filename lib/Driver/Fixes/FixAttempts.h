// Checks a file with a change in it, and says what became of a finding.

#ifndef TILEPROOF_DRIVER_FIXES_FIXATTEMPTS_H
#define TILEPROOF_DRIVER_FIXES_FIXATTEMPTS_H

#include "Driver/Fixes/Draft.h"

namespace tileproof::fix {

struct Change {
  /// What to do, such as "make @in 4 deep".
  std::string action;
  Splices splices;
  /// What to say instead if this change is enough by itself; may be empty.
  std::string claim = {};
  /// The op whose number it sets, if a later change may set that again.
  OpId subject = {};
};

enum class Outcome : uint8_t {
  /// The finding is gone, nothing is new, and nothing hides what follows.
  Fixed,
  /// The finding is gone, but one like it shows elsewhere.
  Moved,
  Remains,
  /// The design no longer fits its tiles.
  Unfit,
  /// Anything else, a lack of time included.
  Failed,
};

struct FixAttempt {
  Outcome outcome = Outcome::Failed;
  Change change = {};
  /// The changed file, unless the attempt failed.
  std::optional<Draft> draft = {};
  /// The finding that has moved or remains, in the changed file.
  std::optional<Finding> finding = {};

  bool helps() const {
    return outcome == Outcome::Fixed || outcome == Outcome::Moved;
  }
};

class FixAttempts {
public:
  /// The findings are those of the original file.
  FixAttempts(std::vector<Finding> findings, double seconds);

  /// Sets the finding of the original file that is to be fixed.
  void aimAt(const Finding &finding) { aim = &finding; }
  /// `finding` is what has become of that in `draft`.
  FixAttempt run(const Draft &draft, const Finding &finding, Change change);
  bool outOfTime() const;

private:
  bool mayStay(const Finding &finding, OpId origin) const;

  std::vector<Finding> known;
  double deadline;
  const Finding *aim = nullptr;
};

} // namespace tileproof::fix

#endif
