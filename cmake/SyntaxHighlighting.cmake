# Sets SYNTAX_HIGHLIGHTING_TARGET: KF6 where the system has it, else Debian's source package built against Qt 6.
find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    set(SYNTAX_HIGHLIGHTING_TARGET KF6::SyntaxHighlighting)
    return()
endif()

set(SYNTAX_HIGHLIGHTING_PREFIX ${PROJECT_SOURCE_DIR}/build/syntax-highlighting-qt${Qt6_VERSION}
    CACHE PATH "Where KSyntaxHighlighting 5 for Qt 6 is, or is to be, installed")
if(NOT EXISTS ${SYNTAX_HIGHLIGHTING_PREFIX}/share/doc/ksyntax-highlighting/copyright)
    message(STATUS "Building KSyntaxHighlighting against Qt ${Qt6_VERSION}")
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/build-syntax-highlighting ${SYNTAX_HIGHLIGHTING_PREFIX}
        -DCMAKE_PREFIX_PATH=${QT6_INSTALL_PREFIX} COMMAND_ERROR_IS_FATAL ANY)
endif()
find_package(Qt6 REQUIRED COMPONENTS Network)
# The system's own KF5 package links Qt 5.
find_package(KF5SyntaxHighlighting REQUIRED PATHS ${SYNTAX_HIGHLIGHTING_PREFIX} NO_DEFAULT_PATH)
set(SYNTAX_HIGHLIGHTING_TARGET KF5::SyntaxHighlighting)
