rootsig_sources(sources)
add_library(rootsig_widgets STATIC ${sources})
target_link_libraries(rootsig_widgets PUBLIC RootSig::Core Qt6::Widgets Qt6::Concurrent ${SYNTAX_HIGHLIGHTING_TARGET})
rootsig_unite_folders(rootsig_widgets)
rootsig_track_new_headers(rootsig_widgets)
target_precompile_headers(rootsig_widgets PRIVATE <QtWidgets> <fmt/core.h> <tl/expected.hpp>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB syntax CONFIGURE_DEPENDS ${resources}/syntax/*.xml)
qt_add_resources(rootsig_widgets syntax
    PREFIX /org.kde.syntax-highlighting/syntax-addons BASE ${resources}/syntax FILES ${syntax})
file(GLOB themes CONFIGURE_DEPENDS ${resources}/syntax/*.theme)
qt_add_resources(rootsig_widgets themes
    PREFIX /org.kde.syntax-highlighting/themes-addons BASE ${resources}/syntax FILES ${themes})
file(GLOB content CONFIGURE_DEPENDS ${resources}/examples/* ${resources}/lessons/* ${resources}/icons/*.png)
qt_add_resources(rootsig_widgets content PREFIX / BASE ${resources} FILES ${content})
