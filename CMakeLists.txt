cmake_minimum_required(VERSION 3.25)
project(RootSig VERSION 0.5.0 DESCRIPTION "An editor and command line for Direct3D 12 root signatures" LANGUAGES CXX)

option(ROOTSIG_BUILD_STUDIO "Build the Qt editor" ${PROJECT_IS_TOP_LEVEL})
option(ROOTSIG_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(ROOTSIG_BUILD_TESTS "Build the tests" OFF)
option(ROOTSIG_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(ROOTSIG_BUILD_FUZZER "Build the libFuzzer targets; needs clang" OFF)
option(ROOTSIG_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(ROOTSIG_UNITY_BUILD "Compile each folder as one file" OFF)
include(CMakeDependentOption)
cmake_dependent_option(ROOTSIG_STATIC_CLI "Link rootsig statically, which more than halves its start-up time"
    ${PROJECT_IS_TOP_LEVEL} LINUX OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(cmake/BuildSettings.cmake)
include(cmake/RootSigCompile.cmake)

add_subdirectory(core)
add_subdirectory(app/cli)

if(ROOTSIG_BUILD_STUDIO)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Concurrent Network)
    set(CMAKE_AUTOMOC ON)
    include(cmake/SyntaxHighlighting.cmake)
    add_subdirectory(widgets)
    add_subdirectory(app/studio)
endif()

if(ROOTSIG_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(ROOTSIG_BUILD_STUDIO AND (ROOTSIG_BUILD_BENCHMARKS OR ROOTSIG_BUILD_TESTS))
    add_subdirectory(tests/benchmarks)
endif()

if(ROOTSIG_BUILD_FUZZER)
    add_subdirectory(tests/fuzz)
endif()

if(ROOTSIG_INSTALL)
    include(cmake/Install.cmake)
endif()

if(ROOTSIG_INSTALL AND PROJECT_IS_TOP_LEVEL)
    include(cmake/Packages.cmake)
endif()
