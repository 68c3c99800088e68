# What a host program links. It needs nothing but the C++ library, so it has its
# own copy of the few tables that it uses.
add_library(tileproof-host STATIC)
tileproof_batch(tileproof-host
  Allocations.cpp Connection.cpp Driver.cpp Queue.cpp TestLibrary.cpp)
tileproof_batch(tileproof-host COPY IN ../..
  Support/Wording.cpp Target/Architecture.cpp Target/TargetModel.cpp Target/Registers.cpp
  Target/RegisterTable.cpp Target/UnitRegisters.cpp)
tileproof_batch(tileproof-host COPY IN ../../Target/Status
  Clearing.cpp CoreStatus.cpp TileAccess.cpp DmaStatus.cpp)
# Those programs are built without sanitizers.
target_compile_options(tileproof-host PRIVATE -fvisibility=default -fno-sanitize=all)
set_target_properties(tileproof-host PROPERTIES
  EXPORT_NAME host ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The program finds the headers and the library from its own place, built or
# installed, so the build folder has the same layout.
set(headers include/tileproof-host)
set(built ${PROJECT_BINARY_DIR}/${headers})
set(sources ${PROJECT_SOURCE_DIR}/runtime/host)
file(MAKE_DIRECTORY ${built}/tileproof)
file(GLOB_RECURSE all CONFIGURE_DEPENDS RELATIVE ${sources} ${sources}/*.h)
foreach(header IN LISTS all)
  file(CREATE_LINK ${sources}/${header} ${built}/${header} SYMBOLIC)
endforeach()

add_executable(ListEvents ListEvents.cpp)
target_link_libraries(ListEvents PRIVATE TileproofTarget)
set_target_properties(ListEvents PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT ${built}/tileproof/events.inc
  COMMAND ListEvents >${built}/tileproof/events.inc DEPENDS ListEvents)
target_sources(tileproof-host PRIVATE ${built}/tileproof/events.inc)
target_include_directories(tileproof-host PUBLIC
  $<BUILD_INTERFACE:${built}> $<INSTALL_INTERFACE:${headers}>)

install(TARGETS tileproof-host EXPORT tileproof ARCHIVE DESTINATION lib)
install(DIRECTORY ${sources}/ DESTINATION ${headers})
install(FILES ${built}/tileproof/events.inc DESTINATION ${headers}/tileproof)
install(EXPORT tileproof NAMESPACE tileproof:: FILE tileproofTargets.cmake
  DESTINATION lib/cmake/tileproof)
install(FILES tileproofConfig.cmake DESTINATION lib/cmake/tileproof)
