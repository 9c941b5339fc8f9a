find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
# Only fmt's headers: base/format.cpp compiles its implementation.
find_path(FMT_INCLUDE_DIR fmt/core.h REQUIRED)

rootsig_sources(sources)
add_library(rootsig_core STATIC ${sources})
add_library(RootSig::Core ALIAS rootsig_core)
# It may end up in a plug-in or an engine's shared library.
set_target_properties(rootsig_core PROPERTIES
    EXPORT_NAME Core POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(rootsig_core PUBLIC cxx_std_20)
target_include_directories(rootsig_core PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/rootsig>)
target_include_directories(rootsig_core SYSTEM
    PUBLIC $<BUILD_INTERFACE:${FMT_INCLUDE_DIR}>
    PRIVATE ${UTFCPP_INCLUDE_DIR} $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
# Without streams, a program need not set up C++ locales before it starts.
target_compile_definitions(rootsig_core PUBLIC ROOTSIG_VERSION="${PROJECT_VERSION}" PRIVATE JSON_NO_IO)
target_link_libraries(rootsig_core PUBLIC tl::expected PRIVATE Threads::Threads)
# Lets the static link drop what the command never calls.
target_compile_options(rootsig_core PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-ffunction-sections>)
target_precompile_headers(rootsig_core PRIVATE
    <algorithm> <functional> <map> <memory> <mutex> <optional> <span> <string> <unordered_map> <vector>
    <fmt/core.h> <tl/expected.hpp>)
set_source_files_properties(base/format.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
rootsig_unite_folders(rootsig_core)
# In these, names such as Pointer are kinds of value; in their neighbours, kinds of type.
set_source_files_properties(evaluator/memory.cpp evaluator/operands.cpp evaluator/operators.cpp
    PROPERTIES UNITY_GROUP values)
