find_package(CLI11 REQUIRED)

rootsig_sources(sources)
add_executable(rootsig ${sources})
target_link_libraries(rootsig PRIVATE RootSig::Core CLI11::CLI11)
if(ROOTSIG_STATIC_CLI AND NOT ROOTSIG_SANITIZE)
    # Most of a run is page faults, so the fewer pages and mappings the better.
    target_compile_options(rootsig PRIVATE -ffunction-sections)
    target_link_options(rootsig PRIVATE -static -Wl,--gc-sections -Wl,-z,noseparate-code)
endif()
