// The context of a host test program, and its buffers in the host's memory.

#ifndef TILEPROOF_TARGET_H
#define TILEPROOF_TARGET_H

#include "tileproof/hsa.h"
#include "xaiengine.h"

#include <list>
#include <vector>

struct ext_mem_model_t {
  /// The host's copy, and where the array finds its own.
  void *virtualAddr;
  uint64_t physicalAddr;
  /// In bytes.
  size_t size;
  int fd;
  XAie_MemInst MemInst;
};

struct aie_libxaie_ctx_t {
  XAie_Config AieConfigPtr;
  XAie_DevInst DevInst;
  /// These point to the two above: programs use either spelling.
  XAie_Config *XAieConfig;
  XAie_DevInst *XAieDevInst;
  std::list<ext_mem_model_t> allocations;
  hsa_queue_t *cmd_queue;
  std::vector<hsa_agent_t> agents;
};

#endif
