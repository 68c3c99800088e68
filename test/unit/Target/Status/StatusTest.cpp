// The printers and clearers against a file of registers. Offsets and bits are
// spelt out here, so that they check the register table too.

#include "tileproof/status.h"

#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <vector>

using namespace tileproof;

namespace {

using Job = bool (*)(StatusPort &, int, int);

class Tile final : public StatusPort {
public:
  Tile(std::string name, int column, int row)
      : name(std::move(name)), column(column), row(row) {}

  std::string device() const override { return name; }
  bool read32(uint64_t address, uint32_t &value) override {
    value = words[offsetOf(address)];
    return offsetOf(address) != broken;
  }
  bool write32(uint64_t address, uint32_t value) override {
    writes[offsetOf(address)].push_back(value);
    return true;
  }
  void print(const std::string &more) override { text += more; }

  Tile &set(uint32_t offset, uint32_t value) {
    words[offset] = value;
    return *this;
  }
  std::string run(Job job) {
    text.clear();
    succeeded = job(*this, column, row);
    return text;
  }
  /// Whether each word from `first` to `last` was cleared.
  bool cleared(uint32_t first, uint32_t last, uint32_t step = 4) const {
    for (uint32_t at = first; at <= last; at += step)
      if (!writes.contains(at) || writes.at(at).back() != 0)
        return false;
    return true;
  }

  std::map<uint32_t, std::vector<uint32_t>> writes;
  std::optional<uint32_t> broken;
  bool succeeded = false;
  /// Accesses to any other tile.
  unsigned strays = 0;

private:
  uint32_t offsetOf(uint64_t address) {
    unsigned rowShift = name == "xcvc1902" ? 18 : 20;
    strays += address >> rowShift != static_cast<uint64_t>(column << 5 | row);
    return address & ((1U << rowShift) - 1);
  }

  std::string name;
  int column;
  int row;
  std::map<uint32_t, uint32_t> words;
  std::string text;
};

Tile aie1Core() { return {"xcvc1902", 7, 3}; }
Tile aie1Shim() { return {"xcvc1902", 7, 0}; }
Tile aie2Core() { return {"xcve2802", 7, 3}; }
Tile aie2Shim() { return {"xcve2802", 7, 0}; }
Tile memTile() { return {"xcve2802", 7, 1}; }

testing::AssertionResult has(const std::string &text, const std::string &part) {
  if (text.find(part) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no '" << part << "' in:\n" << text;
}

constexpr uint32_t valid = 1U << 25;
constexpr uint32_t topBit = 1U << 31;

TEST(Status, ReachesOnlyTheTileThatIsAskedFor) {
  for (auto [tile, job] :
       std::vector<std::pair<Tile, Job>>{{aie1Core(), printTileStatus},
                                         {aie2Core(), printTileStatus},
                                         {aie1Core(), printDmaStatus},
                                         {aie2Core(), printDmaStatus},
                                         {memTile(), printMemTileDmaStatus},
                                         {aie1Shim(), printShimDmaStatus},
                                         {aie2Shim(), printShimDmaStatus},
                                         {aie2Core(), clearConfig},
                                         {aie2Shim(), clearShimConfig}}) {
    tile.run(job);
    EXPECT_TRUE(tile.succeeded);
    EXPECT_EQ(tile.strays, 0U);
  }
}

TEST(Status, ReadsAShimsOverflowAndUnderflow) {
  EXPECT_TRUE(has(
      aie2Shim().set(0x14120, 0x21).set(0x14128, 0xC).run(printShimDmaStatus),
      "\n overflow?:21 underflow?:c\n"));
}

TEST(Status, KeepsEveryBitOfAShimsAddress) {
  EXPECT_TRUE(has(aie2Shim()
                      .set(0x1D004, 0xFEDCBA98)
                      .set(0x1D008, 0xABCD)
                      .set(0x1D01C, valid)
                      .run(printShimDmaStatus),
                  "byte address ABCDFEDCBA98\n"));
}

TEST(Status, ShowsTheLastDescriptor) {
  EXPECT_TRUE(has(aie1Core().set(0x1D1F8, topBit).run(printDmaStatus),
                  "BD 15 valid (Last BD)\n"));
  EXPECT_TRUE(has(aie2Core().set(0x1D1F4, valid).run(printDmaStatus),
                  "BD 15 valid (Last BD)\n"));
  EXPECT_TRUE(has(aie1Shim().set(0x1D134, 1).run(printShimDmaStatus),
                  "BD 15 valid (Last BD)\n"));
  EXPECT_TRUE(has(aie2Shim().set(0x1D1FC, valid).run(printShimDmaStatus),
                  "BD 15 valid (Last BD)\n"));
  EXPECT_TRUE(has(memTile().set(0xA05FC, topBit).run(printMemTileDmaStatus),
                  "BD 47 valid (Last BD)\n"));
}

TEST(Status, DoesNotScaleAShimsAddress) {
  const char *line =
      "   Transferring 9 32 bit words to/from byte address 123412345670\n";
  EXPECT_TRUE(has(aie1Shim()
                      .set(0x1D000, 0x12345670)
                      .set(0x1D004, 9)
                      .set(0x1D008, 0x12340001)
                      .run(printShimDmaStatus),
                  line));
  EXPECT_TRUE(has(aie2Shim()
                      .set(0x1D000, 9)
                      .set(0x1D004, 0x12345670)
                      .set(0x1D008, 0x1234)
                      .set(0x1D01C, valid)
                      .run(printShimDmaStatus),
                  line));
}

TEST(Status, GivesAMemTilesNextDescriptorSixBits) {
  EXPECT_TRUE(has(memTile()
                      .set(0xA0004, 20 << 20 | 1 << 19)
                      .set(0xA001C, topBit)
                      .run(printMemTileDmaStatus),
                  "BD 0 valid (Next BD: 20)\n"));
}

TEST(Status, ReadsACoreTilesOwnWriteCount) {
  EXPECT_TRUE(
      has(aie2Core().set(0x1DF1C, 12).set(0x1D234, 99).run(printDmaStatus),
          "DMA [7, 3] s2mm1 write_count = 12\n"));
}

TEST(Status, FindsAMemTilesAcquireInBit15) {
  EXPECT_TRUE(has(memTile()
                      .set(0xA001C, topBit | 1 << 15 | 1 << 8 | 65)
                      .run(printMemTileDmaStatus),
                  "   Acquires lock 65 with value 1\n"));
  EXPECT_FALSE(
      has(memTile().set(0xA001C, topBit | 0x7F << 8).run(printMemTileDmaStatus),
          "Acquires"));
}

TEST(Status, ShowsAShimsPacket) {
  const char *lines = "   Packet ID: 15\n   Packet Type: 6\n";
  EXPECT_TRUE(has(aie2Shim()
                      .set(0x1D008, 1 << 30 | 21 << 19 | 6 << 16)
                      .set(0x1D01C, valid)
                      .run(printShimDmaStatus),
                  lines));
  EXPECT_TRUE(has(aie1Shim()
                      .set(0x1D010, topBit | 6 << 12 | 21)
                      .set(0x1D008, 1)
                      .run(printShimDmaStatus),
                  lines));
}

TEST(Status, ReadsTheCoresOwnTraceStatus) {
  EXPECT_TRUE(has(
      aie1Core().set(0x340D8, 0x101).set(0x140D8, 0x300).run(printTileStatus),
      "Core [7, 3] trace status is 00000101\n"));
}

TEST(Status, ClearsAllFourChannels) {
  Tile tile = aie1Core();
  tile.run(clearConfig);
  EXPECT_TRUE(tile.cleared(0x1DE00, 0x1DE18, 8));
}

TEST(Status, ClearsAllOfTheProgram) {
  Tile tile = aie1Core();
  tile.run(clearConfig);
  EXPECT_TRUE(tile.cleared(0x20000, 0x23FFC));
}

TEST(Status, ClearsDataAndLeavesTheCoreInReset) {
  Tile tile = aie1Core();
  tile.run(clearConfig);
  EXPECT_TRUE(tile.cleared(0, 0x7FFC));
  EXPECT_EQ(tile.writes[0x32000], std::vector<uint32_t>{2});
}

TEST(Status, ClearsAnAie2TileByItsOwnRanges) {
  Tile tile = aie2Core();
  tile.run(clearConfig);
  for (auto [first, last] :
       {std::pair{0x3F000, 0x3F058}, {0x3F100, 0x3F160}, {0x3F200, 0x3F38C}}) {
    EXPECT_TRUE(tile.cleared(first, last));
    EXPECT_FALSE(tile.writes.contains(last + 4));
  }
  EXPECT_EQ(tile.writes[0x1DE18], (std::vector<uint32_t>{2, 0}));

  Tile other = memTile();
  EXPECT_EQ(other.run(clearConfig),
            "ERROR: tile (7, 1) is a mem tile, not a core tile\n");
  EXPECT_TRUE(other.writes.empty());
}

TEST(Status, ClearsAnAie2ShimByItsOwnRanges) {
  Tile tile = aie2Shim();
  tile.run(clearShimConfig);
  for (auto [first, last] : {std::pair{0x1F000, 0x1F004},
                             {0x3F000, 0x3F054},
                             {0x3F100, 0x3F158},
                             {0x3F200, 0x3F36C}}) {
    EXPECT_TRUE(tile.cleared(first, last));
    EXPECT_FALSE(tile.writes.contains(last + 4));
  }
  EXPECT_TRUE(tile.cleared(0x1D000, 0x1D1FC));
  EXPECT_TRUE(tile.cleared(0x1D200, 0x1D218, 8));
  // A write to a queue would start a task.
  EXPECT_FALSE(tile.writes.contains(0x1D204));
}

TEST(Status, CoversAllOfATilesMemory) {
  EXPECT_EQ(aie2Core().set(0xFFFC, -5).run(dumpTileMemory),
            "Tile[7][3]: mem[16383] = -5\n");
  Tile tile = memTile();
  EXPECT_EQ(tile.set(0x7FFFC, 8).run(dumpTileMemory),
            "Tile[7][1]: mem[131071] = 8\n");
  tile.run(clearTileMemory);
  EXPECT_TRUE(tile.cleared(0, 0x7FFFC));
  EXPECT_EQ(tile.writes.size(), 0x20000U);
}

TEST(Status, KnowsTheNpus) {
  EXPECT_TRUE(has(Tile("npu2", 1, 2)
                      .set(0x30E00, 1)
                      .set(0x30E30, 2)
                      .set(0x30E20, 3)
                      .set(0x31000, 4)
                      .set(0x31040, 5)
                      .run(printTileStatus),
                  "PC is 00000001, LR is 00000002, SP is 00000003, R0 is "
                  "00000004,R4 is 00000005\n"));
  for (const char *name : {"npu1", "npu2"})
    EXPECT_TRUE(
        has(Tile(name, 1, 1).set(0xC0010, 0x1A).run(printMemTileDmaStatus),
            "MemTileDMA [1, 1] AIE2 locks are: 0 1A 0 "));
}

TEST(Status, PicksTheFifosCounter) {
  Tile tile = aie1Core();
  tile.set(0x1DF20, 0x0ABC0123);
  EXPECT_TRUE(has(tile.set(0x1D018, topBit | 2 << 28).run(printDmaStatus),
                  "   Using FIFO Cnt0 : 00000123\n"));
  EXPECT_TRUE(has(tile.set(0x1D018, topBit | 3 << 28).run(printDmaStatus),
                  "   Using FIFO Cnt1 : 00000ABC\n"));
}

TEST(Status, GivesNoValueThatAShimDoesNotUse) {
  EXPECT_TRUE(
      has(aie1Shim().set(0x1D008, 3 << 7 | 0b1111101).run(printShimDmaStatus),
          "   Acquires lock 3 \n   Releases lock 3 with value 1\n"));
}

TEST(Status, ShowsSideBAndTwoDimensions) {
  std::string text = aie1Core()
                         .set(0x1D004, 5 << 22 | 1 << 18 | 0x100)
                         .set(0x1D008, 3 << 24 | 7 << 16 | 2)
                         .set(0x1D00C, 31 << 24 | 1 << 16 | 16)
                         .set(0x1D018, topBit | 1 << 30 | 63)
                         .run(printDmaStatus);
  EXPECT_TRUE(has(text, "side B:\n   Transferring 64 32 bit words to/from byte "
                        "address 000400\n"));
  EXPECT_TRUE(has(text, "   Acquires lock 5 currently 0\n"));
  EXPECT_TRUE(has(text, "   2D X: offset 2, wrap 7, increment 3; Y: offset 16, "
                        "wrap 1, increment 31\n"));
}

TEST(Status, GivesAnIdleChannelNoDescriptor) {
  EXPECT_FALSE(
      has(aie1Core().set(0x1D018, topBit).run(printDmaStatus), "Current BD"));
  Tile tile = aie2Core();
  EXPECT_FALSE(has(tile.set(0x1D014, valid).run(printDmaStatus), "Current BD"));
  EXPECT_TRUE(has(tile.set(0x1DF14, 2).run(printDmaStatus),
                  "(Last BD)\n * Current BD for mm2s channel 1\n   T"));
}

TEST(Status, DecodesQueuesStallsAndErrors) {
  EXPECT_TRUE(has(
      aie2Core()
          .set(0x1DF00, 3 << 20 | 1 << 18 | 1 << 11 | 0b101010)
          .run(printDmaStatus),
      "DMA [7, 3] AIE2 s2mm0 RUNNING Stalled on Release Stalled on Completion "
      "status:0034082A ctrl:00 Queued: 3 Queue Overflow Error: BD Invalid\n"));
  std::string text = aie1Shim()
                         .set(0x1D160, 1 << 27 | 2 << 9 | 1 << 5 | 1 << 2)
                         .run(printShimDmaStatus);
  EXPECT_TRUE(has(text, "AIE1 s2mm0 IDLE \n"));
  EXPECT_TRUE(
      has(text,
          "AIE1 s2mm1 STARTING Stalled on lock Queued: 2 Error: AXI Slave\n"));
}

TEST(Status, ReportsAFailedRead) {
  Tile tile = aie2Core();
  tile.broken = 0x32004;
  EXPECT_EQ(tile.run(printTileStatus),
            "ERROR: cannot read the word at 0x32004 of tile (7, 3)\n");
  EXPECT_FALSE(tile.succeeded);
}

TEST(Status, RefusesWhatIsNotThere) {
  EXPECT_EQ(Tile("npu9", 0, 2).run(printTileStatus),
            "ERROR: there is no device named 'npu9'\n");
  EXPECT_EQ(Tile("npu1", -1, 2).run(printDmaStatus),
            "ERROR: npu1 has no tile (-1, 2)\n");
  EXPECT_EQ(Tile("xcvc1902", 0, 0).run(printShimDmaStatus),
            "ERROR: shim tile (0, 0) has no DMA\n");
}

TEST(Status, KeepsTheLayoutOfACore) {
  EXPECT_EQ(aie1Core()
                .set(0x32004, 0x201)
                .set(0x340F8, 77)
                .set(0x1EF00, 0b1110 << 4)
                .run(printTileStatus),
            "Core [7, 3] status is 00000201, timer is 77, PC is 00000000, LR "
            "is 00000000, SP is 00000000, R0 is 00000000,R4 is 00000000\n"
            "Core [7, 3] trace status is 00000000\n"
            "Core [7, 3] AIE1 locks are 000000E0\n"
            "Lock 2: 1\n"
            "Lock 3: Acquired 1\n"
            "Core Status: Enabled Lock Stall E \n");
}

} // namespace
