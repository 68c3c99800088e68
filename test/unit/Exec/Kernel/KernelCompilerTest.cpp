// Kernels are compiled by the real clang, loaded and called.

#include "Exec/Kernel/KernelCompiler.h"

#include "Exec/Kernel/Cores.h"
#include "Scratch.h"

#include <thread>

#include <sys/resource.h>

namespace tileproof {
namespace {

namespace fs = std::filesystem;
using Strings = std::vector<std::string>;

const std::string headers =
    fs::path(__FILE__).parent_path() / "../../../../runtime/kernel";

class KernelCompilerTest : public testing::Test {
protected:
  KernelCompilerTest() {
    setenv("TILEPROOF_CACHE_DIR", scratch.path("cache").c_str(), 1);
    writeCompiler("exec clang-22 \"$@\"");
    fs::permissions(scratch.path("compiler"), fs::perms::owner_all);
    setenv("TILEPROOF_CLANG", scratch.path("compiler").c_str(), 1);
  }

  /// This compiler adds a letter to a file for each source that it is given.
  void writeCompiler(const std::string &command) {
    scratch.write("compiler",
                  "#!/bin/sh\ncd '" + scratch.path("") +
                      "'\ncase $* in */dev/null*) ;; *) printf x >> starts; "
                      "real=1 ;; esac\n" +
                      command + "\n");
  }

  size_t starts() const { return scratch.read("starts").size(); }

  llvm::Expected<Kernel> attempt(const std::string &name,
                                 const Strings &flags) {
    return compileKernel(scratch.path(name), {.architecture = aie2,
                                              .flags = flags,
                                              .checked = false,
                                              .headers = headers});
  }

  Kernel compile(const std::string &name, const Strings &flags = {}) {
    llvm::Expected<Kernel> kernel = attempt(name, flags);
    if (!kernel)
      llvm::report_fatal_error(kernel.takeError());
    return std::move(*kernel);
  }

  std::string refusal(const std::string &name, const Strings &flags = {}) {
    return scratch.message(attempt(name, flags).takeError());
  }

  void start(const std::string &core, const Kernel &kernel) {
    cores.load(core, *kernel.object);
    cores.function<void()>(core, kernel.initializer)();
  }

  /// What `int value()` of k.cc returns.
  int value(const Strings &flags = {}) {
    std::string core = std::to_string(coreCount++);
    start(core, compile("k.cc", flags));
    return cores.function<int()>(core, "value")();
  }

  void writeValue(const std::string &expression,
                  const std::string &before = "") {
    scratch.write("k.cc", before + "\nextern \"C\" int value() { return " +
                              expression + "; }\n");
  }

  std::string onlyEntry() const {
    Strings entries;
    for (const std::string &name : scratch.list("cache/kernels"))
      if (name != "llvmcache.timestamp")
        entries.push_back("cache/kernels/" + name);
    EXPECT_EQ(entries.size(), 1U);
    return entries.at(0);
  }

  Scratch scratch;
  Cores cores;
  unsigned coreCount = 0;
};

TEST_F(KernelCompilerTest, DescribesItsFunctionsWhetherCachedOrNot) {
  scratch.write("k.cc", R"(
    extern "C" void elsewhere(int *);
    static void helper(int *p) { elsewhere(p); }
    extern "C" float scale(int *p, short, __bf16, bool, unsigned long n) {
      helper(p);
      __builtin_memset(p, 0, n);
      return 1;
    }
    namespace mine { void forgotten() { int unused; } }
  )");
  for (bool cached : {false, true}) {
    Kernel kernel = compile("k.cc", {"-Wall"});
    EXPECT_EQ(kernel.fromCache, cached);
    EXPECT_EQ(starts(), 1U);
    ASSERT_EQ(kernel.functions.size(), 2U);
    ASSERT_TRUE(kernel.findFunction("scale"));
    EXPECT_EQ(kernel.findFunction("scale")->signature(),
              "float scale(ptr, i16, bfloat, i1, i32)");
    EXPECT_EQ(kernel.undefinedSymbols, (Strings{"elsewhere", "memset"}));
    EXPECT_FALSE(kernel.findFunction("forgotten"));
    EXPECT_TRUE(kernel.hasMangledFunction("forgotten"));
    EXPECT_FALSE(kernel.hasMangledFunction("scale"));
    EXPECT_NE(kernel.warnings.find("k.cc:9:45: warning: unused variable"),
              std::string::npos);
  }
}

TEST_F(KernelCompilerTest, NarrowArgumentsNeedNoExtension) {
  scratch.write("k.c", "int sum(signed char a, unsigned short b) { int class = "
                       "a; return class + b; }");
  start("core", compile("k.c"));
  EXPECT_EQ((cores.function<int(uint32_t, uint32_t)>("core", "sum")(
                0x123456ff, 0xabcd0005)),
            4);
}

TEST_F(KernelCompilerTest, EachCoreHasItsOwnGlobalsOnAnyThread) {
  scratch.write("k.cc", R"(
    int plain;
    thread_local int local = plain + 100;
    extern "C" int next() { return ++plain + ++local; }
  )");
  Kernel kernel = compile("k.cc");
  EXPECT_EQ(kernel.undefinedSymbols, Strings{});
  start("a", kernel);
  start("b", kernel);
  auto *next = cores.function<int()>("a", "next");
  int first = next();
  std::thread([&] { EXPECT_EQ(next(), first + 2); }).join();
  EXPECT_EQ(cores.function<int()>("b", "next")(), first);
}

TEST_F(KernelCompilerTest, ConstructorsRunInOrderAndDestructorsNever) {
  writeValue("digits", R"(
    volatile int digits;
    struct Digit {
      Digit(int digit) { digits = digits * 10 + digit; }
      ~Digit() { __builtin_trap(); }
    };
    Digit second(2), third(3);
    [[gnu::init_priority(200)]] Digit first(1);
    [[gnu::destructor]] void last() { __builtin_trap(); }
  )");
  EXPECT_EQ(value(), 123);
  EXPECT_EQ(compile("k.cc").undefinedSymbols, Strings{});
}

TEST_F(KernelCompilerTest, KernelsOfOneCoreCallEachOther) {
  writeValue("twice(21)", "extern \"C\" int twice(int);");
  scratch.write("other.cpp", "extern \"C\" int twice(int x) { return 2 * x; }");
  start("core", compile("other.cpp"));
  start("core", compile("k.cc"));
  EXPECT_EQ(cores.function<int()>("core", "value")(), 42);
}

TEST_F(KernelCompilerTest, ProductsAreRoundedBeforeTheyAreAdded) {
  writeValue("x * x + y == 0", "float x = 1 + 0x1p-13f, y = -1 - 0x1p-12f;");
  EXPECT_EQ(value(), 1);
}

TEST_F(KernelCompilerTest, EveryInputIsPartOfTheKey) {
  scratch.write("a b#$/sub/h.h", "#define H 1");
  writeValue("H + F", "#include \"sub/h.h\"");
  Strings flags = {"-I", scratch.path("a b#$"), "-DF=10"};
  EXPECT_EQ(value(flags), 11);
  EXPECT_EQ(value(flags), 11);
  EXPECT_EQ(starts(), 1U);

  scratch.write("a b#$/sub/h.h", "#define H 2");
  EXPECT_EQ(value(flags), 12);
  flags.back() = "-DF=20";
  EXPECT_EQ(value(flags), 22);
  // This header hides the other.
  scratch.write("sub/h.h", "#define H 3");
  EXPECT_EQ(value(flags), 23);
  writeValue("H * F", "#include \"sub/h.h\"");
  EXPECT_EQ(value(flags), 60);
  EXPECT_EQ(starts(), 5U);

  scratch.write("compiler", scratch.read("compiler") + "# another release\n");
  EXPECT_FALSE(compile("k.cc", flags).fromCache);
  // Saving a file anew changes nothing.
  scratch.write("sub/h.h", "#define H 3");
  EXPECT_TRUE(compile("k.cc", flags).fromCache);
}

TEST_F(KernelCompilerTest, AHeaderThatWasOnlyLookedForIsAnInput) {
  writeValue("H", "#if __has_include(<sub/h.h>)\n#define H 2\n"
                  "#else\n#define H 1\n#endif");
  Strings flags = {"-idirafter", scratch.path("later")};
  scratch.write("later/unrelated.h", "");
  EXPECT_EQ(value(flags), 1);
  scratch.write("later/another.h", "");
  EXPECT_TRUE(compile("k.cc", flags).fromCache);
  scratch.write("later/sub/h.h", "");
  EXPECT_EQ(value(flags), 2);
  fs::remove(scratch.path("later/sub/h.h"));
  EXPECT_EQ(value(flags), 1);
}

TEST_F(KernelCompilerTest, AHeaderMayBeHiddenFromAnyFolder) {
  writeValue("H", "#include \"library/outer.h\"");
  scratch.write("library/outer.h", "#include \"h.h\"");
  scratch.write("last/h.h", "#define H 1");
  setenv("CPATH", (scratch.path("first") + ":" + scratch.path("last")).c_str(),
         1);
  EXPECT_EQ(value(), 1);
  scratch.write("first/h.h", "#define H 2");
  EXPECT_EQ(value(), 2);
  scratch.write("library/h.h", "#define H 3");
  EXPECT_EQ(value(), 3);
  unsetenv("CPATH");
}

TEST_F(KernelCompilerTest, NeitherDatesNorLinksHideAnEdit) {
  writeValue("H", "#include <h.h>");
  std::string one = scratch.write("one.h", "#define H 1");
  fs::create_symlink(one, scratch.path("h.h"));
  Strings flags = {"-MMD", "-isystem", scratch.path("")};
  EXPECT_EQ(value(flags), 1);
  fs::file_time_type date = fs::last_write_time(one);
  fs::last_write_time(scratch.write("one.h", "#define H 2"), date);
  EXPECT_EQ(value(flags), 2);
  fs::remove(scratch.path("h.h"));
  fs::create_symlink(scratch.write("two.h", "#define H 3"),
                     scratch.path("h.h"));
  EXPECT_EQ(value(flags), 3);
}

TEST_F(KernelCompilerTest, FilesThatHaveLongBeenStillAreWatchedToo) {
  auto settledValue = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    return value({"-I", scratch.path("a"), "-I", scratch.path("b"), "-I",
                  scratch.path("c")});
  };
  writeValue("H", "#include <h.h>");
  scratch.write("a/other.h", "");
  scratch.write("b/other.h", "");
  fs::create_symlink(scratch.path("target.h"), scratch.path("a/h.h"));
  scratch.write("c/h.h", "#define H 1");
  EXPECT_EQ(settledValue(), 1);
  scratch.write("c/h.h", "#define H 2");
  EXPECT_EQ(settledValue(), 2);
  scratch.write("b/h.h", "#define H 3");
  EXPECT_EQ(settledValue(), 3);
  scratch.write("target.h", "#define H 4");
  EXPECT_EQ(settledValue(), 4);
  scratch.write("a/unrelated.h", "");
  EXPECT_EQ(settledValue(), 4);
  EXPECT_EQ(starts(), 4U);
}

TEST_F(KernelCompilerTest, FlagsCountWhereverTheyComeFrom) {
  writeValue("A * 1000 + B * 100 + C * 10 + D");
  writeCompiler("exec clang-22 -DD=$(cat d) \"$@\"");
  Strings flags = {"@" + scratch.write("outer", "@" + scratch.path("inner")),
                   "--config=" + scratch.write("k.cfg", "-DB=1")};
  scratch.write("inner", "-DA=1");
  scratch.write("d", "1");
  setenv("CCC_OVERRIDE_OPTIONS", "# +-DC=1", 1);
  EXPECT_EQ(value(flags), 1111);
  EXPECT_TRUE(compile("k.cc", flags).fromCache);
  scratch.write("inner", "-DA=2");
  EXPECT_EQ(value(flags), 2111);
  scratch.write("k.cfg", "-DB=2");
  EXPECT_EQ(value(flags), 2211);
  setenv("CCC_OVERRIDE_OPTIONS", "# +-DC=2", 1);
  EXPECT_EQ(value(flags), 2221);
  scratch.write("d", "2");
  EXPECT_EQ(value(flags), 2222);
  unsetenv("CCC_OVERRIDE_OPTIONS");
}

TEST_F(KernelCompilerTest, AKernelInTheCacheStartsNoCompiler) {
  auto faultsOfChildren = [] {
    rusage usage = {};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_minflt;
  };
  unsetenv("TILEPROOF_CLANG");
  writeValue("A");
  Strings flags = {"@" + scratch.write("flags", "-DA=7")};
  auto before = faultsOfChildren();
  EXPECT_EQ(value(flags), 7);
  auto after = faultsOfChildren();
  EXPECT_GT(after, before);
  EXPECT_EQ(value(flags), 7);
  EXPECT_EQ(faultsOfChildren(), after);
}

TEST_F(KernelCompilerTest, TheCompilerIsAskedAgainWhenItsAnswerMayDiffer) {
  unsetenv("TILEPROOF_CLANG");
  writeValue("A * 1000 + B * 100 + C * 10 + H", "#include <h.h>");
  scratch.write("last/h.h", "#define H 1");
  Strings flags = {"@" + scratch.write("flags", "-DA=1"),
                   "--config=" + scratch.write("k.cfg", "-DB=1"),
                   "-I" + scratch.path("first"), "-isystem",
                   scratch.path("last")};
  setenv("CCC_OVERRIDE_OPTIONS", "# +-DC=1", 1);
  EXPECT_EQ(value(flags), 1111);
  scratch.write("flags", "-DA=2");
  EXPECT_EQ(value(flags), 2111);
  scratch.write("k.cfg", "-DB=2");
  EXPECT_EQ(value(flags), 2211);
  setenv("CCC_OVERRIDE_OPTIONS", "# +-DC=2", 1);
  EXPECT_EQ(value(flags), 2221);
  scratch.write("second/h.h", "#define H 2");
  setenv("CPATH", scratch.path("second").c_str(), 1);
  EXPECT_EQ(value(flags), 2222);
  scratch.write("first/h.h", "#define H 3");
  EXPECT_EQ(value(flags), 2223);
  scratch.write("flags", "@" + scratch.write("inner", "-DA=3"));
  EXPECT_EQ(value(flags), 3223);
  scratch.write("inner", "-DA=4");
  EXPECT_EQ(value(flags), 4223);
  unsetenv("CPATH");
  unsetenv("CCC_OVERRIDE_OPTIONS");
}

TEST_F(KernelCompilerTest, EmbeddedFilesAreInputs) {
  std::string table = scratch.path("table");
  for (const std::string &definition :
       {"const char table[] = {\n#embed \"" + table + "\"\n};",
        R"(asm(".data; table: .incbin \")" + table +
            "\\\"\");\n"
            "extern \"C\" [[gnu::visibility(\"hidden\")]] char table[];"}) {
    writeValue("table[0]", definition);
    for (char first : {'a', 'b'}) {
      scratch.write("table", {first});
      EXPECT_EQ(value(), first);
    }
  }
}

TEST_F(KernelCompilerTest, WhatCannotBeWatchedIsNotKept) {
  for (const char *before :
       {"const char *built = __TIME__;",
        "#define NAME <h.h>\n#if __has_include(NAME)\n#endif",
        "#define HAS __has_include"}) {
    writeValue("1", before);
    compile("k.cc");
    EXPECT_FALSE(compile("k.cc").fromCache) << before;
  }
}

TEST_F(KernelCompilerTest, AHeaderEditedDuringTheCompilationIsNotMissed) {
  scratch.write("h.h", "#define H 1");
  writeValue("H", "#include \"h.h\"");
  writeCompiler("clang-22 \"$@\"\nsleep 0.02\n"
                "[ -z \"$real\" ] || echo '#define H 2' > h.h");
  EXPECT_EQ(value(), 1);
  EXPECT_EQ(value(), 2);
}

TEST_F(KernelCompilerTest, ADamagedEntryIsRebuilt) {
  writeValue("7");
  EXPECT_EQ(value(), 7);
  std::string whole = scratch.read(onlyEntry());
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string &damaged :
       {flipped, whole.substr(0, whole.size() - 1), std::string()}) {
    scratch.write(onlyEntry(), damaged);
    EXPECT_FALSE(compile("k.cc").fromCache);
    EXPECT_EQ(value(), 7);
  }
  EXPECT_EQ(starts(), 4U);
}

TEST_F(KernelCompilerTest, ConcurrentRunsShareTheCache) {
  writeValue("7");
  std::vector<std::jthread> runs(4);
  for (std::jthread &run : runs)
    run = std::jthread([&] { EXPECT_EQ(compile("k.cc").warnings, ""); });
  runs.clear();
  EXPECT_NE(scratch.read(onlyEntry()), "");
  EXPECT_TRUE(compile("k.cc").fromCache);
  EXPECT_EQ(value(), 7);
}

TEST_F(KernelCompilerTest, OnlyAPrivateFolderIsUsed) {
  writeValue("7");
  compile("k.cc");
  EXPECT_EQ(fs::status(scratch.path("cache/kernels")).permissions(),
            fs::perms::owner_all);
  fs::permissions(scratch.path("cache/kernels"), fs::perms::all);
  Kernel kernel = compile("k.cc");
  EXPECT_FALSE(kernel.fromCache);
  EXPECT_EQ(
      scratch.message(llvm::createStringError(kernel.warnings)),
      "k.cc: warning: the compiled kernel is not kept: other users can write "
      "to 'cache/kernels'; TILEPROOF_CACHE_DIR chooses another folder\n");
}

TEST_F(KernelCompilerTest, SaysWhyItCannotCompile) {
  auto expectStart = [](const std::string &message, const std::string &start) {
    EXPECT_EQ(message.substr(0, start.size()), start);
  };
  writeValue("unknown");
  expectStart(refusal("k.cc"),
              "cannot compile 'k.cc': compiler failed\nk.cc:2:33: error: use "
              "of undeclared identifier 'unknown'");
  writeValue("({ asm(\"no_such_instruction\"); 1; })");
  expectStart(refusal("k.cc"), "cannot compile 'k.cc': <inline asm>:1:");
  writeValue("1");
  expectStart(refusal("k.cc", {"-fsyntax-only"}),
              "cannot compile 'k.cc': compiler made no code");
  expectStart(refusal("k.cc", {"-S"}),
              "cannot compile 'k.cc': the compiler's output is not bitcode");
#ifdef __x86_64__
  expectStart(refusal("k.cc", {"-m32"}),
              "cannot compile 'k.cc': the flags choose the target i386");
#endif
  expectStart(refusal("k.o"),
              "cannot compile 'k.o': a kernel is C or C++ source");
  EXPECT_EQ(refusal("absent.cc"),
            "cannot read 'absent.cc': No such file or directory");
  setenv("TILEPROOF_CLANG", scratch.path("absent").c_str(), 1);
  EXPECT_EQ(refusal("k.cc"), "cannot compile 'k.cc': TILEPROOF_CLANG is "
                             "'absent', and there is no such program");
}

} // namespace
} // namespace tileproof
