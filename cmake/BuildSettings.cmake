if(MSVC)
    add_compile_options(/W4 /utf-8 /bigobj /Zc:__cplusplus /Zc:preprocessor)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS NOMINMAX)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
endif()

# GCC 12 reports overlaps and uninitialized reads inside inlined std::string and std::optional code.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

# New versions of clang object to how libstdc++ 12 implements std::stable_sort.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_compile_options(-Wno-deprecated-declarations)
endif()

if(ROOTSIG_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

# Sets `variable` to the C++ sources and headers below the current folder.
macro(rootsig_sources variable)
    file(GLOB_RECURSE ${variable} CONFIGURE_DEPENDS *.cpp *.h)
    foreach(source IN LISTS ${variable})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
endmacro()

# The optimized presets compile each folder as one file, which is much quicker and inlines across its sources.
function(rootsig_unite_folders target)
    if(ROOTSIG_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
        # One file's locals would shadow another's constants.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-shadow>)
        # In so large a file, GCC would stop inlining even comparisons of names.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
    endif()
endfunction()

# moc would not otherwise run for a header that a later checkout adds.
function(rootsig_track_new_headers target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.h$")
    set_target_properties(${target} PROPERTIES AUTOGEN_TARGET_DEPENDS "${sources}")
endfunction()

# On Windows, gives a program its manifest, icon and version.
function(rootsig_describe_program target description)
    if(WIN32)
        configure_file(${PROJECT_SOURCE_DIR}/resources/windows/program.rc.in program.rc @ONLY)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/program.rc)
        target_link_options(${target} PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
    endif()
endfunction()

# Sets `variable` to the path of a file that comes with GCC.
function(rootsig_find_runtime_file variable name)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}
        OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    # Where the DLLs are not among the libraries, they are beside the compiler.
    cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
    file(REAL_PATH ${path} path BASE_DIRECTORY ${compiler_folder})
    set(${variable} ${path} PARENT_SCOPE)
endfunction()
