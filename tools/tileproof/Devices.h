// Applies a command's choice to a module.

#ifndef TILEPROOF_TOOL_DEVICES_H
#define TILEPROOF_TOOL_DEVICES_H

#include "Analysis/Search/Check.h"
#include "Choice.h"
#include "Elaborate/Design.h"

#include "llvm/Support/Error.h"

namespace tileproof {

enum class Following : uint8_t { Default, EveryEntry };

/// The device that is named, or else `main`, or else all of them. `EveryEntry`
/// gives those that a host could start, unless the choice narrows them. An
/// error if the choice names a device, a sequence, a scalar or a parameter that
/// is not there.
llvm::Expected<llvm::SmallVector<aie::DeviceOp>>
chooseDevices(mlir::ModuleOp module, const Choice &choice,
              Following following = Following::Default);

/// The same, for a command that runs just one.
llvm::Expected<aie::DeviceOp> chooseDevice(mlir::ModuleOp module,
                                           const Choice &choice);

/// Puts the instruction stream of the choice, if any, in the sequence's place.
llvm::Error replaceSequence(Design &design, const Choice &choice);

ElaborationOptions elaborationOptions(const Choice &choice);
CheckOptions checkOptions(const Choice &choice);

} // namespace tileproof

#endif
