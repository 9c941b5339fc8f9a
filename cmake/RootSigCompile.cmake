#[[
rootsig_compile(<target> SOURCE <file> OUTPUT <file> [TO <form>] [ENTRY <name>] [NAME <name>] [PROFILE <profile>]
                [DEFINES <name[=value]>...] [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <option>...])

Runs `rootsig export` before <target> is built, and again when a file that it read changes. OUTPUT is relative to the
current binary folder, and its folder joins the target's include path. Call it in the folder that creates the target.
#]]
function(rootsig_compile target)
    cmake_parse_arguments(PARSE_ARGV 1 arg ""
        "SOURCE;OUTPUT;TO;ENTRY;NAME;PROFILE" "DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
    if(NOT arg_SOURCE OR NOT arg_OUTPUT)
        message(FATAL_ERROR "rootsig_compile needs SOURCE and OUTPUT")
    elseif(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "rootsig_compile does not know ${arg_UNPARSED_ARGUMENTS}")
    endif()
    cmake_path(ABSOLUTE_PATH arg_SOURCE NORMALIZE)
    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    cmake_path(GET arg_OUTPUT PARENT_PATH folder)
    cmake_path(GET arg_OUTPUT FILENAME name)

    if(NOT arg_TO AND name MATCHES "\\.(h|hpp|inc)$")
        set(arg_TO header)
    endif()
    set(keywords TO ENTRY NAME PROFILE)
    set(flags --to -E --name -T)
    foreach(keyword flag IN ZIP_LISTS keywords flags)
        if(DEFINED arg_${keyword})
            list(APPEND arg_OPTIONS ${flag} ${arg_${keyword}})
        endif()
    endforeach()
    foreach(define IN LISTS arg_DEFINES)
        list(APPEND arg_OPTIONS -D ${define})
    endforeach()
    foreach(include IN LISTS arg_INCLUDE_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH include NORMALIZE)
        list(APPEND arg_OPTIONS -I ${include})
    endforeach()

    add_custom_command(OUTPUT ${arg_OUTPUT}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND RootSig::Tool export ${arg_SOURCE} ${arg_OPTIONS} -o ${arg_OUTPUT} --depfile ${arg_OUTPUT}.d
        DEPENDS ${arg_SOURCE} RootSig::Tool
        DEPFILE ${arg_OUTPUT}.d
        COMMENT "Compiling root signature ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE ${arg_OUTPUT})
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "UTILITY|INTERFACE_LIBRARY")
        target_include_directories(${target} PRIVATE ${folder})
    endif()
endfunction()
