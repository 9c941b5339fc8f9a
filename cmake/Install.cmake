include(CMakePackageConfigHelpers)
set(resources ${PROJECT_SOURCE_DIR}/resources)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/rootsig-studio)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/RootSig)

install(TARGETS rootsig EXPORT RootSigTool)
install(TARGETS rootsig_core EXPORT RootSigCore)
# The four of docs/builds.md, and those that they include.
foreach(header
    core/analysis/analysis.h core/analysis/found_signature.h core/base/result.h core/base/source_file.h
    core/base/span.h core/binary/rts0.h core/model/binding_call.h core/model/dialect.h core/model/front_end.h
    core/model/layout.h core/model/schema.h core/model/signature.h core/model/steps.h core/model/syntax.h core/model/values.h
    core/output/export.h core/output/report.h core/preprocessor/environment.h core/rules/diagnostic.h
    core/rules/rule.h)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rootsig/${folder})
endforeach()
install(EXPORT RootSigTool NAMESPACE RootSig:: DESTINATION ${package_folder})
install(EXPORT RootSigCore NAMESPACE RootSig:: DESTINATION ${package_folder})
write_basic_package_version_file(RootSigConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/RootSigConfig.cmake cmake/RootSigCompile.cmake ${PROJECT_BINARY_DIR}/RootSigConfigVersion.cmake
    DESTINATION ${package_folder})

install(FILES README.md CHANGELOG.md THIRD-PARTY.md DESTINATION ${documents})
install(DIRECTORY docs ${resources}/examples DESTINATION ${documents})

# Debian and vcpkg keep each library's licence in a file named "copyright".
set(linked_packages libfmt-dev nlohmann-json3-dev libexpected-dev libutfcpp-dev fmt nlohmann-json tl-expected utfcpp)
if(MINGW)
    list(APPEND linked_packages gcc-mingw-w64-base mingw-w64-common)
elseif(MSVC)
    list(APPEND linked_packages getopt-win32)
elseif(ROOTSIG_STATIC_CLI)
    list(APPEND linked_packages libc6-dev libstdc++6 libjemalloc-dev)
endif()
if(ROOTSIG_BUILD_STUDIO)
    list(APPEND linked_packages ksyntax-highlighting syntax-highlighting qt6-base qtbase)
endif()
foreach(package IN LISTS linked_packages)
    unset(licence)
    find_file(licence NAMES share/doc/${package}/copyright share/${package}/copyright
        PATHS ${SYNTAX_HIGHLIGHTING_PREFIX} /usr NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    if(licence)
        file(REAL_PATH ${licence} licence)
        install(FILES ${licence} DESTINATION ${documents}/licences RENAME ${package}.txt)
    endif()
endforeach()
# Debian's files refer to these.
foreach(name GPL-2 GPL-3 LGPL-2.1 LGPL-3 Apache-2.0 CC0-1.0)
    install(FILES /usr/share/common-licenses/${name} DESTINATION ${documents}/licences RENAME ${name}.txt OPTIONAL)
endforeach()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT rootsig.1 COMMAND rootsig --man-page > rootsig.1 DEPENDS rootsig)
    add_custom_target(rootsig_man_page ALL DEPENDS rootsig.1)
    install(FILES ${PROJECT_BINARY_DIR}/rootsig.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(ROOTSIG_BUILD_STUDIO)
    install(TARGETS rootsig-studio)
endif()

if(ROOTSIG_BUILD_STUDIO AND UNIX)
    install(FILES ${resources}/desktop/rootsig-studio.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${resources}/desktop/rootsig-studio.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${resources}/desktop/rootsig-studio.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES ${resources}/icons/rootsig-studio.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    install(FILES ${resources}/icons/rootsig-studio.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/128x128/apps)
endif()

# vcpkg copies the DLLs of an MSVC build itself.
if(ROOTSIG_BUILD_STUDIO AND MINGW)
    install(FILES $<TARGET_RUNTIME_DLLS:rootsig-studio> TYPE BIN)
    install(FILES $<TARGET_FILE:Qt6::QWindowsIntegrationPlugin> DESTINATION ${CMAKE_INSTALL_BINDIR}/platforms)
    foreach(name libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll)
        rootsig_find_runtime_file(library ${name})
        install(FILES ${library} TYPE BIN)
        install(CODE "execute_process(COMMAND ${CMAKE_STRIP}
            \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/${name}\" COMMAND_ERROR_IS_FATAL ANY)")
    endforeach()
endif()
