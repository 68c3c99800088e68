// Applies a Session's options to a module.

#ifndef TILEPROOF_DRIVER_CHOOSING_H
#define TILEPROOF_DRIVER_CHOOSING_H

#include "Analysis/Search/Check.h"
#include "Elaborate/Design.h"
#include "tileproof/Options.h"

#include "llvm/Support/Error.h"

namespace tileproof {

llvm::SmallVector<aie::DeviceOp> devicesOf(mlir::ModuleOp module);

enum class Following : uint8_t { Default, EveryEntry };

/// The device that is named, or else `main`, or else all of them. `EveryEntry`
/// gives those that a host could start, unless the choice narrows them. An
/// error if the choice names a device, a sequence, a scalar or a parameter that
/// is not there.
llvm::Expected<llvm::SmallVector<aie::DeviceOp>>
chooseDevices(mlir::ModuleOp module, const SessionOptions &choice,
              Following following = Following::Default);

/// The same, for a command that runs just one.
llvm::Expected<aie::DeviceOp> chooseDevice(mlir::ModuleOp module,
                                           const SessionOptions &choice);

/// Puts the contents of an insts.bin in the sequence's place.
llvm::Error replaceInstructions(Design &design, llvm::StringRef stream);

CompilerChoice compilerChoice(const SessionOptions &choice);
ElaborationOptions elaborationOptions(const SessionOptions &choice);
CheckOptions checkOptions(const SessionOptions &choice);

} // namespace tileproof

#endif
