// One trace, in every way that hosts save and mislay it.

#include "Scratch.h"
#include "Trace/Captures.h"

#include "llvm/ADT/StringExtras.h"

namespace tileproof::trace {
namespace {

const Words first = packet(core02, {0xf0000000, 500, 0x11fefefe});
const Words second = packet(core02, {0, 0x22fefefe});
const Words last = packet(core02, {0x33fefefe, 0xdc000005});
const Words whole = joined({first, second, last});
const Words zeros(16, 0);
const std::string firstRows = "0,2,core,1,2,3\n";
const std::string twoRows = firstRows + "0,2,core,0,3,7\n0,2,core,2,9,10\n";
const std::string allRows = twoRows + "0,2,core,3,13,14\n";

std::string hexText(const Words &words, const std::string &before,
                    const std::string &after, bool lower = true) {
  std::string text;
  for (uint32_t word : words)
    text.append(before).append(llvm::utohexstr(word, lower, 8)).append(after);
  return text;
}

class CaptureFileTest : public testing::Test {
protected:
  /// The rows and warnings, or the refusal.
  std::string decode(const std::string &name) {
    llvm::Expected<CaptureFile> file = CaptureFile::read(scratch.path(name));
    if (!file)
      return scratch.message(file.takeError());
    llvm::Expected<Capture> capture = Capture::open(std::move(*file));
    if (!capture)
      return toString(capture.takeError());
    return spanRows(*capture) + llvm::join(capture->warnings, "\n");
  }
  std::string decodeText(const std::string &text) {
    scratch.write("capture", text);
    return decode("capture");
  }

  Scratch scratch;
  std::string plain = hexText(whole, "", "\n");
};

TEST_F(CaptureFileTest, Text) {
  EXPECT_EQ(decodeText(plain), allRows);
  EXPECT_EQ(decodeText(plain.substr(0, plain.size() - 1)), allRows);
  EXPECT_EQ(decodeText("\xEF\xBB\xBF" + hexText(whole, "0X", "\r\n", false)),
            allRows);
  EXPECT_EQ(decodeText(hexText(whole, "\n 0x", "\t\n")), allRows);
}

TEST_F(CaptureFileTest, WhatPythonSaves) {
  scratch.write("plain.txt", plain);
  ASSERT_TRUE(scratch.python(R"(
import numpy as np
text = open('plain.txt').read()
words = np.array([int(line, 16) for line in text.split()])
open('wide.txt', 'w', encoding='utf-16').write(text)
open('short.txt', 'w').write('\n'.join(hex(word) for word in words))
words.astype('u4').tofile('raw.txt')
np.save('int64', words)
np.save('swapped', words.astype('>u4'))
np.save('bytes', words.astype('u4').view('u1').reshape(-1, 32))
)"));
  for (const char *name : {"wide.txt", "short.txt", "raw.txt", "int64.npy",
                           "swapped.npy", "bytes.npy"})
    EXPECT_EQ(decode(name), allRows) << name;
}

TEST_F(CaptureFileTest, TextThatIsCutOrSpoilt) {
  constexpr size_t line = 9;
  // Half of the word 33fefefe is not the word 000033fe.
  EXPECT_EQ(decodeText(plain.substr(0, 17 * line + 4)), twoRows);
  EXPECT_EQ(decodeText("\n" + plain.substr(0, 16 * line) + "PASS!\n"),
            twoRows + "line 18 holds 'PASS!', which is not a hexadecimal word "
                      "of 32 bits; nothing from there on is decoded");
  EXPECT_EQ(
      decodeText("2147614721\n"),
      "line 1 holds '2147614721', which is not a hexadecimal word of 32 bits");
  EXPECT_EQ(
      decodeText("\n\n" + hexText(joined({first, {0xbad}, last}), "", "\n")),
      firstRows + "the word 0x00000bad at line 11 is not a packet header; "
                  "nothing from there on is decoded");
}

TEST_F(CaptureFileTest, NoPacketsHasUsualCauses) {
  EXPECT_TRUE(
      decodeText("").starts_with("it holds no packets, and is empty. Usually"));
  EXPECT_TRUE(decodeText(hexText(zeros, "", "\n"))
                  .starts_with("it holds no packets, and only zeros. Usually"));
  EXPECT_TRUE(
      decodeText(hexText(second, "", "\n"))
          .starts_with(
              "its 8 words hold no packet with a start frame. Usually"));
}

TEST(Capture, AmongZerosAndTensors) {
  // The second tensor holds what looks like a first packet.
  Words decoy = {9, 4, 0xf0001234, 9, 9, 9, 9, 9, 9, 9, 9};
  for (const Words &words :
       {joined({zeros, whole, zeros}), joined({{1, 2, 3, 4, 7}, whole}),
        joined({decoy, whole}), joined({first, zeros, second, {0}, last})}) {
    EXPECT_EQ(spanRows(opened(words)), allRows);
    EXPECT_EQ(warningsOf(words), Strings{});
  }
}

TEST(Capture, StalePacketsAreDroppedAndCounted) {
  Header mem = {{{0, 2}, UnitKind::Mem}, 2};
  Words words =
      joined({last, first, packet(mem, {0x70707070}), second,
              packet(mem, {0xf0000000, 0, 0x40fefefe, 0xdc000000}), last});
  EXPECT_EQ(spanRows(opened(words)), allRows + "0,2,mem,4,1,2\n");
  EXPECT_EQ(warningsOf(words), Strings{"dropped 2 packets that no start frame "
                                       "precedes, probably an earlier run's"});
}

TEST(Capture, Wrapped) {
  Words words = joined({second, last, zeros, first});
  EXPECT_EQ(spanRows(opened(words)), allRows);
  EXPECT_EQ(warningsOf(words), Strings{"the trace wraps around the end of the "
                                       "buffer, and is read from byte 128"});
  // A run that stopped does not go on, nor does one that left room behind it.
  EXPECT_EQ(spanRows(opened(joined({second, zeros, whole}))), allRows);
  EXPECT_EQ(spanRows(opened(joined({last, zeros, first, zeros}))), firstRows);
  EXPECT_EQ(spanRows(opened(joined({last, first, second}))), twoRows);
}

TEST(Capture, WithoutAStopFrame) {
  EXPECT_EQ(
      warningsOf(joined({first, second})),
      Strings{"the capture ends before the stop frame of core (0, 2); either "
              "the buffer was full, or the last packet was still on its way"});
  EXPECT_EQ(
      warningsOf(joined({first, second, zeros})),
      Strings{
          "the capture ends before the stop frame of core (0, 2); the buffer "
          "was not full, so probably just the last packet is missing"});
  for (size_t size = 2; size < whole.size(); ++size) {
    std::string rows = spanRows(opened(llvm::ArrayRef(whole).take_front(size)));
    EXPECT_TRUE(allRows.starts_with(rows)) << size;
    EXPECT_EQ(rows.empty(), size < 4) << size;
  }
}

TEST(Capture, APacketThatLostItsZerosIsNotTrusted) {
  Words words = whole;
  std::erase(words, 0);
  EXPECT_EQ(spanRows(opened(words)), firstRows);
  EXPECT_EQ(warningsOf(words).at(0),
            "the packet at byte 32 lacks words, as when the host leaves out "
            "every zero; nothing from there on is decoded");
}

TEST(Capture, SeveralRuns) {
  Words words = joined({whole, first, last});
  EXPECT_EQ(spanRows(opened(words)), allRows);
  EXPECT_EQ(spanRows(opened(words, {.run = 2})),
            firstRows + "0,2,core,3,6,7\n");
  EXPECT_EQ(warningsOf(words), Strings{"the capture holds 2 runs, and this is "
                                       "the 1st; --run chooses another"});
  EXPECT_EQ(toString(Capture::open(CaptureFile(words), {.run = 3}).takeError()),
            "it holds 2 runs, so there is no run 3");
}

TEST(Capture, TheColumnShiftSurvivesASilentUnit) {
  Words words = packet({{{3, 2}}, 2}, {0xf0000000, 0, 0xdc000000});
  trace::Setup setup = {{{{0, 2}}, 1}, {{{1, 2}}, 2}};
  EXPECT_EQ(opened(words, {setup}).columnShift, 2);
  EXPECT_EQ(warningsOf(words, {setup}),
            Strings{"the design traces core (0, 2), but the capture has "
                    "nothing from it"});
  EXPECT_EQ(opened(words, {setup, 3}).units[0].setup.packetId, 1);
  EXPECT_EQ(warningsOf(words, {setup, 0}).at(0),
            "the design does not trace core (3, 2), so its slots are numbered");
  setup[0].packetId = 2;
  EXPECT_EQ(warningsOf(words, {setup}).at(0),
            "several column shifts fit the design, and 2 is taken; "
            "--column-shift chooses another");
}

} // namespace
} // namespace tileproof::trace
