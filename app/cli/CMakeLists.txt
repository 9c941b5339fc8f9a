find_package(CLI11 REQUIRED)

rootsig_sources(sources)
add_executable(rootsig ${sources})
target_link_libraries(rootsig PRIVATE RootSig::Core CLI11::CLI11)
if(ROOTSIG_STATIC_CLI AND NOT ROOTSIG_SANITIZE)
    target_link_options(rootsig PRIVATE -static -Wl,--gc-sections)
endif()
