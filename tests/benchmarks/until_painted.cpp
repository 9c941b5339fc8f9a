#include "core/base/files.h"

#include <QApplication>
#include <QPlainTextEdit>

#include <chrono>
#include <cstdlib>

namespace {

/// In a file, because ending takes long for a process that watches files, and is no part of a launch.
void noteTimeAndExit() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    std::_Exit(rootsig::writeFile("painted", std::to_string(now.count())) ? 0 : 1);
}

/// Ends the program that it is linked into, once the first frame with text in an editor is on the screen.
class FirstPaintWatcher : public QObject {
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Paint)
            if (const auto* editor = qobject_cast<QPlainTextEdit*>(watched->parent());
                editor && !editor->document()->isEmpty())
                QMetaObject::invokeMethod(this, noteTimeAndExit, Qt::QueuedConnection);
        return false;
    }
};

void watchForFirstPaint() {
    static FirstPaintWatcher watcher;
    QCoreApplication::instance()->installEventFilter(&watcher);
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(watchForFirstPaint)
