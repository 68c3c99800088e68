// Looks for small changes of a file that fix its findings. A change is offered
// only once the changed text has been checked like any other file.

#ifndef TILEPROOF_DRIVER_FIXES_FIXES_H
#define TILEPROOF_DRIVER_FIXES_FIXES_H

#include "Diagnostics/Finding.h"

#include <memory>

namespace tileproof {

class Pipeline;

/// Adds fixes to the findings of the pipeline's check, and notes on what cannot
/// help. After so much processor time, no further change is tried. It costs
/// nothing if no finding is of a kind that it knows fixes for.
void offerFixes(const std::shared_ptr<Pipeline> &pipeline, double seconds,
                FindingList &report);

} // namespace tileproof

#endif
