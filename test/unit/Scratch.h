// What unit tests that use files share.

#ifndef TILEPROOF_TEST_UNIT_SCRATCH_H
#define TILEPROOF_TEST_UNIT_SCRATCH_H

#include "llvm/Support/Error.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>

namespace tileproof {

/// A folder that goes away with its test.
class Scratch {
public:
  Scratch() : folder(testing::TempDir() + "tileproof-XXXXXX") {
    EXPECT_NE(mkdtemp(folder.data()), nullptr);
  }
  Scratch(const Scratch &) = delete;
  ~Scratch() { std::filesystem::remove_all(folder); }

  std::string path(const std::string &name) const {
    return folder + "/" + name;
  }

  /// Makes the file and its folders, and gives its path.
  std::string write(const std::string &name,
                    const std::string &contents) const {
    std::filesystem::path file = path(name);
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << contents;
    return file;
  }

  std::string read(const std::string &name) const {
    std::ostringstream contents;
    contents << std::ifstream(path(name), std::ios::binary).rdbuf();
    return contents.str();
  }

  /// The names in a folder, hidden ones included.
  std::set<std::string> list(const std::string &name = "") const {
    std::set<std::string> names;
    for (const auto &entry : std::filesystem::directory_iterator(path(name)))
      names.insert(entry.path().filename());
    return names;
  }

  /// Runs a Python script in the folder, and tells whether it succeeded.
  bool python(const std::string &script) const {
    write("script.py", script);
    std::string command = "cd '" + folder + "' && /usr/bin/python3 script.py";
    // NOLINTNEXTLINE(bugprone-command-processor)
    return std::system(command.c_str()) == 0;
  }

  /// The error's text without this folder's name; empty for success.
  std::string message(llvm::Error error) const {
    std::string text = toString(std::move(error));
    for (size_t at = 0; (at = text.find(path(""))) != std::string::npos;)
      text.erase(at, folder.size() + 1);
    return text;
  }

private:
  std::string folder;
};

} // namespace tileproof

#endif
