// Output files are written all or none.

#include "Support/Files/OutputFiles.h"

#include "Scratch.h"
#include "Support/Files/RemoveOnExit.h"

#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace tileproof {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

Output newOutput(std::string path, const std::string &text = "new") {
  return {std::move(path), [text](llvm::raw_ostream &out) { out << text; }};
}

class OutputFilesTest : public testing::Test {
protected:
  std::string write(llvm::ArrayRef<Output> outputs) {
    return scratch.message(writeOutputs(outputs));
  }
  std::string check(const std::string &name) {
    return scratch.message(checkOutputs({old, scratch.path(name)}));
  }
  void expectUntouched(const Names &names = {"old"}) {
    EXPECT_EQ(scratch.read("old"), "before");
    EXPECT_EQ(scratch.list(), names);
  }

  Scratch scratch;
  std::string old = scratch.write("old", "before");
  std::string fresh = scratch.path("fresh");
};

TEST_F(OutputFilesTest, ReplacesAndCreates) {
  fs::permissions(old, fs::perms::owner_all);
  EXPECT_EQ(write({newOutput(old, "a"), newOutput("/dev/null"),
                   newOutput(fresh, "b")}),
            "");
  EXPECT_EQ(scratch.read("old"), "a");
  EXPECT_EQ(scratch.read("fresh"), "b");
  EXPECT_EQ(fs::status(old).permissions(), fs::perms::owner_all);
  EXPECT_EQ(scratch.list(), (Names{"fresh", "old"}));
  EXPECT_TRUE(fs::is_character_file("/dev/null"));
}

TEST_F(OutputFilesTest, WritesThroughLinks) {
  fs::create_directory(scratch.path("100%"));
  fs::create_symlink("old", scratch.path("link"));
  fs::create_symlink("100%/new", scratch.path("dangling"));
  EXPECT_EQ(write({newOutput(scratch.path("link"), "a"),
                   newOutput(scratch.path("dangling"), "b")}),
            "");
  EXPECT_EQ(scratch.read("old"), "a");
  EXPECT_EQ(scratch.read("100%/new"), "b");
  EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
}

TEST_F(OutputFilesTest, TellsBeforehandWhatCannotBeWritten) {
  fs::create_symlink("cycle", scratch.path("cycle"));
  EXPECT_EQ(check("fresh"), "");
  EXPECT_EQ(check("."), "cannot write '.': it is a folder");
  EXPECT_EQ(check("no/file"),
            "cannot write 'no/file': there is no folder 'no'");
  EXPECT_EQ(check("no/"), "cannot write 'no/': there is no folder 'no'");
  EXPECT_EQ(check("old/file"), "cannot write 'old/file': Not a directory");
  EXPECT_EQ(check("cycle"),
            "cannot write 'cycle': Too many levels of symbolic links");
  EXPECT_EQ(
      check("./old"),
      "cannot write './old': another output, 'old', goes to the same file");
  EXPECT_EQ(scratch.message(checkOutputs({""})),
            "cannot write '': the name is empty");
  EXPECT_EQ(scratch.message(
                checkOutputs({"-", "/dev/stdout", "/dev/null", "/dev/null"})),
            "");
  expectUntouched({"cycle", "old"});
}

TEST_F(OutputFilesTest, AFullDeviceLeavesTheFilesAlone) {
  EXPECT_EQ(write({newOutput(old), newOutput(fresh), newOutput("/dev/full")}),
            "cannot write '/dev/full': No space left on device");
  expectUntouched();
}

TEST_F(OutputFilesTest, AFailedRenameUndoesTheEarlierOnes) {
  Output last = {scratch.path("last"), [&](llvm::raw_ostream &) {
                   fs::create_directory(scratch.path("last"));
                 }};
  EXPECT_EQ(write({newOutput(old), newOutput(fresh), last}),
            "cannot write 'last': Is a directory");
  expectUntouched({"last", "old"});
}

TEST_F(OutputFilesTest, AFailedWriteLeavesTheFilesAlone) {
  auto child = [&] {
    Output large = {fresh, [](llvm::raw_ostream &out) {
                      rlimit limit = {1000, 1000};
                      std::signal(SIGXFSZ, SIG_IGN);
                      setrlimit(RLIMIT_FSIZE, &limit);
                      out.write_zeros(2000);
                    }};
    llvm::errs() << write({newOutput(old), large});
    _exit(0);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0),
              "cannot write 'fresh': File too large");
  expectUntouched();
}

TEST_F(OutputFilesTest, AnInterruptLeavesTheFilesAlone) {
  auto child = [&] {
    RemoveOnExit::catchEndingSignals();
    write({newOutput(old),
           {fresh, [](llvm::raw_ostream &) { std::raise(SIGTERM); }}});
  };
  EXPECT_EXIT(child(), testing::KilledBySignal(SIGTERM), "");
  expectUntouched();
}

TEST_F(OutputFilesTest, AClosedPipeEndsTheProgramAndLeavesNoDraft) {
  auto child = [&] {
    std::signal(SIGPIPE, SIG_DFL);
    RemoveOnExit::catchEndingSignals();
    std::array<int, 2> ends = {};
    ASSERT_EQ(pipe(ends.data()), 0);
    close(ends[0]);
    dup2(ends[1], STDOUT_FILENO);
    write({newOutput(old), newOutput("-")});
  };
  EXPECT_EXIT(child(), testing::KilledBySignal(SIGPIPE), "^$");
  expectUntouched();
}

TEST_F(OutputFilesTest, RedirectedStandardOutputIsNotReplaced) {
  auto child = [&] {
    int appending = open(old.c_str(), O_WRONLY | O_APPEND);
    if (appending >= 0)
      dup2(appending, STDOUT_FILENO);
    _exit(
        write({newOutput("/dev/stdout", ", a"), newOutput("-", ", b")}).empty()
            ? 0
            : 1);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), "");
  EXPECT_EQ(scratch.read("old"), "before, a, b");
}

} // namespace
} // namespace tileproof
