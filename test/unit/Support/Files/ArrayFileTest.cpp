// Argument files, with NumPy itself on the other side.

#include "Support/Files/ArrayFile.h"

#include "Scratch.h"

#include <cstring>
#include <random>

namespace tileproof {
namespace {

std::string textOf(const ArrayFile &file) {
  return {reinterpret_cast<const char *>(file.bytes().data()),
          file.bytes().size()};
}

std::string npy(const std::string &dictionary, const std::string &data) {
  return std::string("\x93NUMPY\x01") + '\0' +
         static_cast<char>(dictionary.size()) + '\0' + dictionary + data;
}

class ArrayFileTest : public testing::Test {
protected:
  /// The description of the file, or why it is refused.
  std::string outcome(const std::string &name) {
    auto file = ArrayFile::read(scratch.path(name));
    return file ? file->description() : scratch.message(file.takeError());
  }

  Scratch scratch;
};

TEST_F(ArrayFileTest, ReadsWhatNumPyWrites) {
  ASSERT_TRUE(scratch.python(R"(
import numpy as np
def save(name, array, version=None):
    with open(name + '.npy', 'wb') as file:
        np.lib.format.write_array(file, array, version)
    array.astype(array.dtype.newbyteorder('<'), order='C').tofile(name + '.raw')
cube = np.arange(120).reshape(2, 3, 1, 4, 5)
save('plain', np.arange(4096, dtype='i4').reshape(64, 64))
save('two', cube.astype('u2'), (2, 0))
save('three', cube.astype('f2'), (3, 0))
save('fortran', np.asfortranarray(cube.astype('i2')))
save('big', cube.astype('>f8'))
save('both', np.asfortranarray(cube.astype('>u4')))
save('complex', np.array([1 + 2j, 3 - 4j], '>c8'))
save('bool', np.array([True, False, True]))
save('bfloat', np.arange(6, dtype='u2').view('V2'))
save('blocks', np.arange(18, dtype='u1').view('V9'))
save('scalar', np.array(-7, 'i1'))
save('empty', np.zeros((0, 3), 'f4'))
)"));
  for (const auto &[name, description] :
       std::initializer_list<std::pair<std::string, std::string>>{
           {"plain", "int32[64, 64]"},
           {"two", "uint16[2, 3, 1, 4, 5]"},
           {"three", "float16[2, 3, 1, 4, 5]"},
           {"fortran", "int16[2, 3, 1, 4, 5]"},
           {"big", "float64[2, 3, 1, 4, 5]"},
           {"both", "uint32[2, 3, 1, 4, 5]"},
           {"complex", "complex64[2]"},
           {"bool", "bool[3]"},
           {"bfloat", "bfloat16[6]"},
           {"blocks", "void72[2]"},
           {"scalar", "int8[]"},
           {"empty", "float32[0, 3]"}}) {
    auto file = ArrayFile::read(scratch.path(name + ".npy"));
    ASSERT_EQ(scratch.message(file.takeError()), "");
    EXPECT_EQ(file->description(), description);
    EXPECT_EQ(textOf(*file), scratch.read(name + ".raw")) << name;
  }
}

TEST_F(ArrayFileTest, NumPyReadsWhatItWrites) {
  std::array<int16_t, 6> values = {1, -2, 3, -4, 5, -6};
  auto bytes = std::as_bytes(std::span(values));
  auto output = [&](const std::string &name, const ArrayType &type) {
    return arrayOutput(scratch.path(name), type, bytes);
  };
  ASSERT_EQ(scratch.message(writeOutputs({
                output("grid.NPY", {ElementKind::Signed, 2, {2, 3}}),
                output("longer.npy", {ElementKind::Signed, 2, {2, 2}}),
                output("uneven.npy", {ElementKind::Float, 8, {1}}),
                output("bfloat.npy", {ElementKind::BFloat, 2, {6}}),
                output("raw.bin", {ElementKind::Signed, 2, {6}}),
            })),
            "");
  EXPECT_TRUE(scratch.python(R"(
import numpy as np
values = np.array([1, -2, 3, -4, 5, -6], 'i2')
for name, dtype, shape in [('grid.NPY', 'i2', (2, 3)), ('longer.npy', 'i2', (6,)),
                           ('uneven.npy', 'u1', (12,)), ('bfloat.npy', 'V2', (6,))]:
    array = np.load(name)
    assert (array.dtype, array.shape) == (np.dtype(dtype), shape), name
    assert array.tobytes() == values.tobytes(), name
assert open('raw.bin', 'rb').read() == values.tobytes()
)"));
}

TEST_F(ArrayFileTest, RefusesWhatIsNoArrayOfNumbers) {
  ASSERT_TRUE(scratch.python(R"(
import numpy as np, shutil
np.save('objects', np.array([{}, 1], object))
np.save('fields', np.zeros(2, [('a', 'i4'), ('b', 'f4')]))
np.save('text', np.array(['abc']))
np.savez('archive', a=np.zeros(2))
shutil.copy('archive.npz', 'renamed.npy')
shutil.copy('archive.npz', 'renamed.bin')
np.savetxt('table.CSV', np.zeros(2))
with open('twice.npy', 'wb') as file:
    np.save(file, np.zeros(2, 'i4'))
    np.save(file, np.zeros(2, 'i4'))
np.ones(4).tofile('raw.npy')
)"));
  EXPECT_EQ(outcome("objects.npy"), "cannot read 'objects.npy': it holds "
                                    "Python objects; save an array of numbers");
  EXPECT_EQ(outcome("fields.npy"), "cannot read 'fields.npy': it is a "
                                   "structured array; save one of its fields");
  EXPECT_EQ(outcome("text.npy"),
            "cannot read 'text.npy': its elements, of type '<U3', are not "
            "numbers of up to 64 bits");
  for (std::string name : {"archive.npz", "renamed.npy", "renamed.bin"})
    EXPECT_EQ(
        outcome(name),
        "cannot read '" + name +
            "': it is a .npz archive; save each of its arrays with numpy.save");
  EXPECT_EQ(outcome("table.CSV"),
            "cannot read 'table.CSV': its name says that it is text; give a "
            ".npy file, as from numpy.save, or raw bytes in a .bin file");
  EXPECT_EQ(outcome("twice.npy"),
            "cannot read 'twice.npy': it has 136 bytes after its int32[2]; "
            "save one array to a file");
  EXPECT_EQ(outcome("raw.npy"),
            "cannot read 'raw.npy': it does not start as a .npy file does; raw "
            "bytes, as from tofile(), need a name that does not end in .npy");
  EXPECT_EQ(outcome("absent.npy"),
            "cannot read 'absent.npy': No such file or directory");
  EXPECT_EQ(outcome("."), "cannot read '.': Is a directory");
  EXPECT_EQ(scratch.message(ArrayFile::read("/dev/zero").takeError()),
            "cannot read '/dev/zero': it is a device, not a file or a pipe");
}

TEST_F(ArrayFileTest, TheHeaderDecidesTheFormat) {
  std::string contents =
      npy(R"({"shape":(2L,),"fortran_order":False,"descr":"<u2"})", "abcd");
  scratch.write("a.Npy", contents);
  scratch.write("a.bin", contents);
  scratch.write("empty", "");
  EXPECT_EQ(outcome("a.Npy"), "uint16[2]");
  EXPECT_EQ(outcome("a.bin"), "uint16[2]");
  EXPECT_EQ(outcome("empty"), "0 raw bytes");
}

TEST_F(ArrayFileTest, ChangesDoNotReachTheFile) {
  std::string large(size_t{1} << 20, 'a');
  auto file = ArrayFile::read(scratch.write("large", large));
  ASSERT_EQ(scratch.message(file.takeError()), "");
  file->bytes()[5] = std::byte{'b'};
  EXPECT_EQ(textOf(*file).substr(4, 3), "aba");
  EXPECT_EQ(scratch.read("large"), large);
}

TEST_F(ArrayFileTest, ASizeThatOverflowsIsRefused) {
  scratch.write("a.npy", npy("{'descr':'<i4','fortran_order':False,'shape':("
                             "4294967296,4294967296)}",
                             ""));
  EXPECT_EQ(outcome("a.npy"), "cannot read 'a.npy': its header is damaged: "
                              "int32[4294967296, 4294967296] is too large");
}

const std::string sample =
    npy("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\n",
        "abcdefghijkl");

TEST_F(ArrayFileTest, EveryTruncationIsRefused) {
  for (size_t size = 6; size < sample.size(); ++size) {
    scratch.write("a.npy", sample.substr(0, size));
    EXPECT_TRUE(
        outcome("a.npy").starts_with("cannot read 'a.npy': it is cut short"))
        << size;
  }
  EXPECT_EQ(outcome("a.npy"), "cannot read 'a.npy': it is cut short: int16[2, "
                              "3] needs 12 bytes, and it holds 11");
}

TEST_F(ArrayFileTest, ADamagedHeaderIsRefusedOrConsistent) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  unsigned refused = 0;
  for (int round = 0; round < 5000; ++round) {
    auto contents = llvm::WritableMemoryBuffer::getNewMemBuffer(sample.size());
    std::ranges::copy(sample, contents->getBufferStart());
    contents->getBuffer()[random() % sample.size()] =
        sample[random() % sample.size()];
    auto file = ArrayFile::fromNpy("a.npy", std::move(contents));
    if (file)
      EXPECT_EQ(file->bytes().size(), file->type()->byteCount());
    else
      refused += !scratch.message(file.takeError()).empty();
  }
  EXPECT_GT(refused, 2500U);
}

} // namespace
} // namespace tileproof
