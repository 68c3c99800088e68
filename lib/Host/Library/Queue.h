// A context's queue of packets.

#ifndef TILEPROOF_HOST_LIBRARY_QUEUE_H
#define TILEPROOF_HOST_LIBRARY_QUEUE_H

#include "tileproof/hsa.h"

namespace tileproof::host {

hsa_queue_t *createQueue();
void destroyQueue(hsa_queue_t *queue);

} // namespace tileproof::host

#endif
