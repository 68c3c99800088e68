// Debian's Python, in an executable that is linked with the build's sanitizers.

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int Py_BytesMain(int argc, char **argv);

int main(int argc, char **argv) { return Py_BytesMain(argc, argv); }
