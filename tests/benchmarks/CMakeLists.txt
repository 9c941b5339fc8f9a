find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(benchmark_support STATIC inputs.cpp processes.cpp)
target_link_libraries(benchmark_support PUBLIC RootSig::Core)
target_compile_definitions(benchmark_support PUBLIC
    ROOTSIG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ROOTSIG_PROGRAM="$<TARGET_FILE:rootsig>")
add_dependencies(benchmark_support rootsig)

foreach(name command cpp growth launch lsp pack shaders window)
    add_executable(${name}_benchmark ${name}_benchmark.cpp)
    target_link_libraries(${name}_benchmark PRIVATE benchmark_support)
endforeach()

add_library(until_painted OBJECT until_painted.cpp)
target_link_libraries(until_painted PUBLIC rootsig_widgets)
add_executable(studio_until_painted ${PROJECT_SOURCE_DIR}/app/studio/main.cpp)
target_link_libraries(studio_until_painted PRIVATE until_painted rootsig_window)
add_executable(bare_until_painted bare_editor.cpp)
target_link_libraries(bare_until_painted PRIVATE until_painted)
target_compile_definitions(launch_benchmark PRIVATE
    STUDIO_PROGRAM="$<TARGET_FILE:studio_until_painted>" BARE_PROGRAM="$<TARGET_FILE:bare_until_painted>")
add_dependencies(launch_benchmark studio_until_painted bare_until_painted)

target_link_libraries(window_benchmark PRIVATE rootsig_window Qt6::Test)
