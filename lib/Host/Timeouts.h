// Says who was waiting for what when a host program's wait ran out.

#ifndef TILEPROOF_HOST_TIMEOUTS_H
#define TILEPROOF_HOST_TIMEOUTS_H

#include "Host/Board.h"

namespace tileproof {

/// Each is a warning, as a program may well expect it.
Finding explainTimeout(Board &board, const LockUse &use);
Finding explainUnfinishedCopy(Board &board, const Port &channel);

} // namespace tileproof

#endif
