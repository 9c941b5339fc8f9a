find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

rootsig_sources(sources)
add_library(rootsig_core STATIC ${sources})
add_library(RootSig::Core ALIAS rootsig_core)
target_include_directories(rootsig_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(rootsig_core PUBLIC ROOTSIG_VERSION="${PROJECT_VERSION}")
target_link_libraries(rootsig_core PUBLIC tl::expected PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
# Only fmt's headers: base/format.cpp compiles its implementation.
target_include_directories(rootsig_core SYSTEM
    PUBLIC $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>
    PRIVATE ${UTFCPP_INCLUDE_DIR})
# Lets the static link drop what the command never calls.
target_compile_options(rootsig_core PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-ffunction-sections>)
target_precompile_headers(rootsig_core PRIVATE
    <algorithm> <functional> <map> <memory> <mutex> <optional> <span> <string> <unordered_map> <vector>
    <fmt/core.h> <tl/expected.hpp>)
set_source_files_properties(base/format.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
