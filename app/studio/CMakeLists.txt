# A library, so that the tests drive the very window that the program shows.
rootsig_sources(sources)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(rootsig_window STATIC ${sources})
target_link_libraries(rootsig_window PUBLIC rootsig_widgets Qt6::Network)
rootsig_unite_folders(rootsig_window)
rootsig_track_new_headers(rootsig_window)
target_precompile_headers(rootsig_window REUSE_FROM rootsig_widgets)

add_executable(rootsig-studio WIN32 main.cpp)
target_link_libraries(rootsig-studio PRIVATE rootsig_window)
rootsig_describe_program(rootsig-studio "RootSig Studio")
