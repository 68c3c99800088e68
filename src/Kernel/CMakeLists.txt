tileproof_library(Kernel
  SOURCES AccessChecks.cpp Clang.cpp ClangProcess.cpp CoreModule.cpp KernelCache.cpp
          KernelCompiler.cpp NativeCode.cpp Prelude.cpp
  USES TileproofFiles TileproofTarget ${TILEPROOF_LLVM_LIBS})
# For tileproof/core.h, which both sides of a kernel's calls include.
target_include_directories(TileproofKernel PUBLIC ${PROJECT_SOURCE_DIR}/runtime/kernel)

# The program finds the kernels' headers from its own place, built or installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tileproof)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/kernel ${PROJECT_BINARY_DIR}/share/tileproof/kernel
     SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/runtime/kernel DESTINATION share/tileproof
        PATTERN .clang-tidy EXCLUDE)
