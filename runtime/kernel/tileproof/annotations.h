// The words that the AI Engine's compilers add to C and C++. They steer
// scheduling and placement, and change no result on the host.

#ifndef TILEPROOF_ANNOTATIONS_H
#define TILEPROOF_ANNOTATIONS_H

#ifdef __cplusplus
#define restrict __restrict
#if __clang_major__ == 16 && defined(__SSE2__)
// <random> includes this, which needs the built-in type.
#include <emmintrin.h>
#define __bf16 tileproof::bfloat16
#endif
#endif

#define chess_flatten_loop
#define chess_keep_sw_loop
#define chess_modulo_scheduling_budget_ratio(...)
#define chess_no_hw_loop
#define chess_no_unroll
#define chess_no_warn_pipelining
#define chess_no_warn_unroll
#define chess_peel_pipelined_loop(...)
#define chess_pipeline_adjust_preamble(...)
#define chess_pipeline_initiation_interval(...)
#define chess_prepare_for_pipelining
#define chess_require_pipelining(...)
#define chess_unroll_loop(...)
#define chess_unroll_loop_assuming_multiple(...)
#define chess_unroll_loop_preamble

// These two stand between a loop's head and its body.
#define chess_loop_count(trips) chess_loop_range(trips, )
#define chess_loop_range(least, ...)                                           \
  if (tileproofChessTrips(least + 0), 0) {                                     \
  } else

#define chess_extra_options(...)
#define chess_property(...)
#define chess_protect_access
// Only a place among the tile's registers, as in `TM : 0x80000`, has an effect.
#define chess_storage(...) __attribute__((annotate(#__VA_ARGS__)))
#define __aie_dm_resource_a
#define __aie_dm_resource_b
#define __aie_dm_resource_c
#define __aie_dm_resource_d
#define __aie_dm_resource_stack
#define __aie_inline __attribute__((always_inline))
#define __aie_noinline __attribute__((noinline))

#define chess_memory_fence() __asm__ volatile("" ::: "memory")
#define chess_separator() ((void)0)
#define chess_separator_scheduler(...) ((void)0)
#define chess_separator_scheduler_local() ((void)0)

#define chess_alignof(type) __alignof__(type)
#define chess_const(value) __builtin_constant_p(value)
#define chess_copy(value) (value)
#define chess_dont_care(type)                                                  \
  ({                                                                           \
    type tileproofAny;                                                         \
    __builtin_memset((void *)&tileproofAny, tileproofUndefined, sizeof(type)); \
    tileproofAny;                                                              \
  })
#define chess_dont_chain(value) (value)
#define chess_manifest(value) (__builtin_constant_p(value) && (value))

// Peano adds these two options to `#pragma clang loop`. clang expands macros
// there and refuses an option that it has seen twice, so each becomes a
// different one. The first is taken out again before it has an effect.
#define min_iteration_count(...)                                               \
  interleave_count(tileproofPromiseMark + (__VA_ARGS__))
#define max_iteration_count(...) distribute(disable)

#endif
