tileproof_library(Kernel
  SOURCES Clang.cpp CoreModule.cpp KernelCache.cpp KernelCompiler.cpp NativeCode.cpp
  USES TileproofFiles ${TILEPROOF_LLVM_LIBS})
