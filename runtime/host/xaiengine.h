// The part of AMD's aie-rt interface that host test programs call, for
// tileproof's simulated array. docs/host.md describes it.

#ifndef TILEPROOF_XAIENGINE_H
#define TILEPROOF_XAIENGINE_H

#include <stddef.h>
#include <stdint.h>

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using s8 = int8_t;
using s16 = int16_t;
using s32 = int32_t;
using s64 = int64_t;

#define XAIE_DISABLE 0U
#define XAIE_ENABLE 1U
#define XAIE_LOCK_WITH_NO_VALUE (-1)
#define XAIE_DEV_GEN_AIE 1U
#define XAIE_DEV_GEN_AIEML 2U
#define XAIE_DEV_GEN_AIE2P 4U

enum AieRC {
  XAIE_OK = 0,
  XAIE_ERR = 1,
  XAIE_INVALID_ARGS = 4,
  XAIE_INVALID_TILE = 5,
  XAIE_INVALID_DATA_MEM_ADDR = 10,
  XAIE_INVALID_LOCK_ID = 17,
  XAIE_INVALID_LOCK_VALUE = 18,
  XAIE_LOCK_RESULT_FAILED = 19,
};

enum XAie_ModuleType { XAIE_MEM_MOD, XAIE_CORE_MOD, XAIE_PL_MOD };

enum StrmSwPortType { CORE, DMA, CTRL, FIFO, SOUTH, WEST, NORTH, EAST, TRACE };

/// XAIE_EVENT_<name>_<CORE|MEM|PL|MEM_TILE>, for the events of every
/// generation. A value is not the hardware's number.
enum XAie_Events : u32 {
#include "tileproof/events.inc"
};

struct XAie_LocType {
  u8 Row;
  u8 Col;
};

struct XAie_Lock {
  u8 LockId;
  s8 LockVal;
};

struct XAie_Config {
  u8 AieGen;
  u64 BaseAddr;
  u8 ColShift;
  u8 RowShift;
  u8 NumRows;
  u8 NumCols;
};

struct XAie_DevProp {
  u8 DevGen;
  u8 RowShift;
  u8 ColShift;
};

struct XAie_DevInst {
  u64 BaseAddr;
  u8 NumRows;
  u8 NumCols;
  XAie_DevProp DevProp;
};

struct XAie_MemInst {
  void *VAddr;
  u64 DevAddr;
  u64 Size;
};

inline XAie_LocType XAie_TileLoc(u8 column, u8 row) { return {row, column}; }
inline XAie_Lock XAie_LockInit(u8 id, s8 value) { return {id, value}; }

extern "C" {

AieRC XAie_Read32(XAie_DevInst *device, u64 address, u32 *value);
AieRC XAie_Write32(XAie_DevInst *device, u64 address, u32 value);
AieRC XAie_DataMemRdWord(XAie_DevInst *device, XAie_LocType tile, u32 address,
                         u32 *value);
AieRC XAie_DataMemWrWord(XAie_DevInst *device, XAie_LocType tile, u32 address,
                         u32 value);

/// A time-out counts microseconds of simulated time.
AieRC XAie_LockAcquire(XAie_DevInst *device, XAie_LocType tile, XAie_Lock lock,
                       u32 timeout);
AieRC XAie_LockRelease(XAie_DevInst *device, XAie_LocType tile, XAie_Lock lock,
                       u32 timeout);

/// A cascade comes from the NORTH or the WEST, and goes SOUTH or EAST.
AieRC XAie_CoreConfigAccumulatorControl(XAie_DevInst *device, XAie_LocType tile,
                                        StrmSwPortType in, StrmSwPortType out);

// These give XAIE_INVALID_ARGS for an event that the tile's module lacks.

AieRC XAie_EventBroadcast(XAie_DevInst *device, XAie_LocType tile,
                          XAie_ModuleType module, u8 line, XAie_Events event);
AieRC XAie_EventGenerate(XAie_DevInst *device, XAie_LocType tile,
                         XAie_ModuleType module, XAie_Events event);
/// Sets the register. The event never occurs, as there is no machine code.
AieRC XAie_EventPCEnable(XAie_DevInst *device, XAie_LocType tile, u8 slot,
                         u16 address);
AieRC XAie_PerfCounterControlSet(XAie_DevInst *device, XAie_LocType tile,
                                 XAie_ModuleType module, u8 counter,
                                 XAie_Events start, XAie_Events stop);
AieRC XAie_PerfCounterGet(XAie_DevInst *device, XAie_LocType tile,
                          XAie_ModuleType module, u8 counter, u32 *value);

} // extern "C"

#endif
