#include <QApplication>
#include <QPlainTextEdit>
#include <QTimer>

#include <cstdlib>

namespace {

/// Ends the program that it is linked into, once the first frame with text in an editor is on the screen.
class FirstPaintWatcher : public QObject {
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Paint)
            if (const auto* editor = qobject_cast<QPlainTextEdit*>(watched->parent());
                editor && !editor->document()->isEmpty())
                QMetaObject::invokeMethod(this, [] { std::_Exit(0); }, Qt::QueuedConnection);
        return false;
    }
};

void watchForFirstPaint() {
    static FirstPaintWatcher watcher;
    QCoreApplication::instance()->installEventFilter(&watcher);
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(watchForFirstPaint)
