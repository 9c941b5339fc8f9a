#include "widgets/editor/text_zoom.h"

#include "widgets/editor/code_editor.h"

#include <QApplication>
#include <QSettings>

namespace rootsig::ui {
namespace {

constexpr const char* zoomKey = "textZoomPercent";
constexpr std::array sizes{70, 85, usualTextZoom, 115, 130, 150, 175, 200, 250, 300, 400};

} // namespace

int textZoom() {
    const int stored = QSettings().value(zoomKey).toInt();
    return stored >= sizes.front() && stored <= sizes.back() ? stored : usualTextZoom;
}

void setTextZoom(int percent) {
    QSettings().setValue(zoomKey, percent);
    for (QWidget* widget : QApplication::allWidgets())
        if (auto* editor = qobject_cast<CodeEditor*>(widget))
            editor->setZoom(percent);
}

void stepTextZoom(int steps) {
    const ptrdiff_t now = std::ranges::lower_bound(sizes, textZoom()) - sizes.begin();
    setTextZoom(sizes[static_cast<size_t>(std::clamp<ptrdiff_t>(now + steps, 0, std::ssize(sizes) - 1))]);
}

} // namespace rootsig::ui
