find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(nlohmann_json REQUIRED)
set(CMAKE_AUTOMOC ON)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC RootSig::Core Qt6::Test nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PUBLIC
    ROOTSIG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ROOTSIG_PROGRAM="$<TARGET_FILE:rootsig>")
target_precompile_headers(test_support PRIVATE <QtTest> <fmt/core.h> <tl/expected.hpp>)

# One program and one CTest test for each NAME_test.cpp in the folder.
function(add_suites folder support)
    file(GLOB suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(source IN LISTS suites)
        get_filename_component(suite ${source} NAME_WE)
        add_executable(${suite} ${source})
        set_target_properties(${suite} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${suite} PRIVATE ${support})
        target_precompile_headers(${suite} REUSE_FROM ${support})
        add_dependencies(${suite} rootsig)
        add_test(NAME ${suite} COMMAND ${suite})
        set_tests_properties(${suite} PROPERTIES LABELS ${folder} ENVIRONMENT "${ARGN}")
    endforeach()
endfunction()

add_suites(core test_support)
add_suites(cli test_support)
add_suites(limits test_support)
# The longest start first.
set_tests_properties(limits_test PROPERTIES COST 100)

add_subdirectory(consumer)
add_test(NAME consumer COMMAND consumer WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/consumer)

find_package(PkgConfig REQUIRED)
pkg_check_modules(vkd3d REQUIRED IMPORTED_TARGET libvkd3d-utils)
add_library(device_support STATIC device/device.cpp)
target_link_libraries(device_support PRIVATE PkgConfig::vkd3d RootSig::Core)
# The Vulkan driver keeps its caches until exit.
add_suites(device test_support ASAN_OPTIONS=detect_leaks=0 VKD3D_DEBUG=none VKD3D_SHADER_DEBUG=none)
target_link_libraries(device_test PRIVATE device_support)

if(ROOTSIG_BUILD_STUDIO)
    file(GLOB support_sources CONFIGURE_DEPENDS window/support/*.cpp window/support/*.h)
    add_library(window_support STATIC ${support_sources})
    target_link_libraries(window_support PUBLIC test_support rootsig_window)
    target_precompile_headers(window_support PRIVATE <QtTest> <QtWidgets> <fmt/core.h> <tl/expected.hpp>)
    # Font and platform libraries keep their caches until exit.
    add_suites(window window_support QT_QPA_PLATFORM=offscreen ASAN_OPTIONS=detect_leaks=0)
    set_tests_properties(random_user_test PROPERTIES COST 100)
endif()
