find_package(Qt6 REQUIRED COMPONENTS Test)

add_executable(empty_program empty_program.cpp)
target_link_options(empty_program PRIVATE $<TARGET_PROPERTY:rootsig,LINK_OPTIONS>)

add_library(benchmark_inputs STATIC inputs.cpp)
target_link_libraries(benchmark_inputs PUBLIC RootSig::Core)

add_executable(command_benchmark command_benchmark.cpp)
target_link_libraries(command_benchmark PRIVATE benchmark_inputs)
target_compile_definitions(command_benchmark PRIVATE ROOTSIG_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    ROOTSIG_PROGRAM="$<TARGET_FILE:rootsig>" EMPTY_PROGRAM="$<TARGET_FILE:empty_program>")
add_dependencies(command_benchmark rootsig empty_program)

add_executable(window_benchmark window_benchmark.cpp)
target_link_libraries(window_benchmark PRIVATE benchmark_inputs rootsig_window Qt6::Test)
