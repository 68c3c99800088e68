// What a kernel asks of the core that runs it. tileproof itself includes this
// file, and defines these symbols for each core.

#ifndef TILEPROOF_CORE_H
#define TILEPROOF_CORE_H

#ifdef __cplusplus
extern "C" {
#endif

/// The rounding modes. Bit 0 sends an undecided value upward, and bit 1 turns
/// that round for negative values, bit 2 for odd ones. With bit 3 only ties are
/// undecided.
enum {
  rnd_floor = 0,
  rnd_ceil = 1,
  rnd_sym_floor = 2,
  rnd_sym_ceil = 3,
  rnd_neg_inf = 8,
  rnd_pos_inf = 9,
  rnd_sym_zero = 10,
  rnd_sym_inf = 11,
  rnd_conv_even = 12,
  rnd_conv_odd = 13,
};

/// What the chip computes in a way that is not public, the coarsest first.
enum TileproofApproximation {
  tileproofCycleCount,
  tileproofExponential,
  tileproofTanh,
  tileproofInverse,
  tileproofFunction,
  tileproofFourierStage,
  tileproofBlockFloat,
  tileproofFloatProduct,
  tileproofMatrixSum,
  tileproofApproximations,
};

/// The control registers, and where the core is.
struct TileproofCore {
  unsigned rounding;
  unsigned saturation;
  unsigned column;
  unsigned row;
  /// The row of the array's lowest cores.
  unsigned firstCoreRow;
  /// 1 outside the design's calls of kernels, which count from 2 on.
  int place;
  /// Where each was last used, or zero. The core's own ops count from -1 down.
  int approximated[tileproofApproximations]; // NOLINT(modernize-avoid-c-arrays)
};

extern struct TileproofCore tileproofCore;

/// Fills each byte of a lane that the API leaves undefined. It is never zero.
extern unsigned char tileproofUndefined;

void tileproofEvent(struct TileproofCore *core, unsigned number);

/// The core's cycle counter. Each reading is later than the one before.
unsigned long long tileproofCycles(struct TileproofCore *core);

/// Each waits as the instruction does. `lock` is the core's own number for it.
void tileproofAcquireEqual(struct TileproofCore *core, int lock, int value);
void tileproofAcquireAtLeast(struct TileproofCore *core, int lock, int value);
void tileproofRelease(struct TileproofCore *core, int lock, int value);

/// A look-up table, and the line of the kernel that made it.
struct TileproofTable {
  /// The second is null unless the table is for four accesses.
  const char *copies[2]; // NOLINT(modernize-avoid-c-arrays)
  /// Of each.
  unsigned bytes;
  unsigned line;
  const char *file;
};

/// Precedes the use of a table with two copies.
void tileproofUseTables(struct TileproofCore *core,
                        const struct TileproofTable *table);
/// `within` is the copy that does not repeat the entry, or -1 if the two
/// differ. It does not return.
void tileproofCopiesDiffer(struct TileproofCore *core,
                           const struct TileproofTable *table, unsigned entry,
                           int within);

/// Each moves one value of the cascade's width.
void tileproofPutCascade(struct TileproofCore *core, const void *value);
void tileproofGetCascade(struct TileproofCore *core, void *value);

void tileproofPutStream(struct TileproofCore *core, unsigned port,
                        unsigned word);
/// Marks the word just sent as the last of its packet.
void tileproofEndPacket(struct TileproofCore *core, unsigned port);
unsigned tileproofGetStream(struct TileproofCore *core, unsigned port);

/// Follows a loop that has made fewer trips than it promised.
void tileproofFewTrips(struct TileproofCore *core, const char *line,
                       unsigned long trips, unsigned long promised,
                       int bindsOnlyChess);
/// Called now and then by a loop that may never end.
void tileproofSpin(struct TileproofCore *core, const char *line);

/// How annotations.h marks a loop's least number of trips: by a call in its
/// body, which is never made, or by adding this to a count in its pragma.
void tileproofChessTrips(int trips);
enum { tileproofPromiseMark = 1 << 30 };

#ifdef __cplusplus
}
#endif

#endif
