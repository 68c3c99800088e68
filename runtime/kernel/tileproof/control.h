// The intrinsics that C kernels have too: events and the control registers.

#ifndef TILEPROOF_CONTROL_H
#define TILEPROOF_CONTROL_H

#include "core.h"

#define TILEPROOF_INLINE inline __attribute__((always_inline))
#define TILEPROOF_LAMBDA __attribute__((always_inline))

static TILEPROOF_INLINE void event0(void) { tileproofEvent(&tileproofCore, 0); }
static TILEPROOF_INLINE void event1(void) { tileproofEvent(&tileproofCore, 1); }

static TILEPROOF_INLINE void set_rnd(unsigned mode) {
  tileproofCore.rounding = mode;
}
static TILEPROOF_INLINE unsigned get_rnd(void) {
  return tileproofCore.rounding;
}

static TILEPROOF_INLINE void set_satmode(unsigned mode) {
  tileproofCore.saturation = mode;
}
static TILEPROOF_INLINE unsigned get_satmode(void) {
  return tileproofCore.saturation;
}
static TILEPROOF_INLINE unsigned get_sat(void) { return get_satmode(); }
static TILEPROOF_INLINE void clr_sat(void) { set_satmode(0); }
static TILEPROOF_INLINE void set_sat(void) { set_satmode(1); }
static TILEPROOF_INLINE void set_symsat(void) { set_satmode(3); }

static TILEPROOF_INLINE unsigned long long get_cycles(void) {
  tileproofCore.approximated[tileproofCycleCount] = tileproofCore.place;
  return tileproofCycles(&tileproofCore);
}

static TILEPROOF_INLINE unsigned get_coreid(void) {
  return tileproofCore.column << 16 | tileproofCore.row;
}

#endif
