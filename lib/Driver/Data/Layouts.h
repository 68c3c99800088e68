// Finds out, with no data, which elements land where in an object.

#ifndef TILEPROOF_DRIVER_DATA_LAYOUTS_H
#define TILEPROOF_DRIVER_DATA_LAYOUTS_H

#include "Driver/Data/Elements.h"
#include "tileproof/Data.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace tileproof {
struct Design;
} // namespace tileproof

namespace tileproof::data {

/// Splits "in[3]" or "1=3,4" into the name and the numbers, if there are any.
llvm::Expected<std::pair<llvm::StringRef, Shape>>
parseIndexed(llvm::StringRef text);

/// For "NAME[:END][=OBJECT]" or "line:LINE", in the first dispatch.
llvm::Expected<ElementLayout> findLayout(const Design &design,
                                         llvm::StringRef request);

/// Those of the first objects that the cores get and give, as far as a short
/// while shows them and a page has room for them.
std::vector<ElementLayout> findCoreLayouts(const Design &design);

} // namespace tileproof::data

#endif
