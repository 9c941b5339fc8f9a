add_executable(input_fuzzer input_fuzzer.cpp)
target_link_libraries(input_fuzzer PRIVATE RootSig::Core)
target_link_options(input_fuzzer PRIVATE -fsanitize=fuzzer)
