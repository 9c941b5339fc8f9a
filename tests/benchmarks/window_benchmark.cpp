#include "app/studio/main_window.h"
#include "core/base/format.h"
#include "core/edit/gestures.h"
#include "tests/benchmarks/inputs.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>

namespace rootsig::benchmark {
namespace {

using namespace ui;

constexpr int keystrokes = 600;
/// Faster than any typist, and long enough for the panels to have caught up.
constexpr int pauseMs = 15;

void finishPainting() {
    QApplication::sendPostedEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
}

/// Types a digit into the first register and takes it out again, so every key changes the model.
double keystroke(QPlainTextEdit& editor, int number) {
    return millisecondsOf([&] {
        QTest::keyClick(&editor, number % 2 == 0 ? Qt::Key_7 : Qt::Key_Backspace);
        finishPainting();
    });
}

void focusOnRegister(QPlainTextEdit& editor) {
    QTextCursor cursor = editor.document()->find("CBV(b");
    cursor.clearSelection();
    editor.setTextCursor(cursor);
    editor.window()->activateWindow();
    editor.setFocus();
    QTest::qWait(300);
}

/// Each dock floats out of its tab group, so that every panel is in sight at once.
void showEveryPanel(MainWindow& window) {
    for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
        dock->show();
        QApplication::processEvents();
        if (dock->visibleRegion().isEmpty())
            dock->setFloating(true);
    }
}

void measure(const char* label, const QString& name, const std::string& text) {
    MainWindow window;
    window.setWindowState(Qt::WindowNoState);
    window.resize(1366, 740);
    window.show();
    Document* document = nullptr;
    const double opening = millisecondsOf([&] {
        document = window.workspace().add(std::make_unique<Document>(name, text));
        finishPainting();
    });
    showEveryPanel(window);
    SignatureEditor& editor = window.tabs().currentPage()->editor();

    QPlainTextEdit bare;
    KSyntaxHighlighting::SyntaxHighlighter highlighter(bare.document());
    bare.setFont(codeFont());
    bare.setLineWrapMode(QPlainTextEdit::NoWrap);
    bare.resize(editor.size());
    bare.show();
    const double bareOpening = millisecondsOf([&] {
        setUpHighlighter(highlighter, document->isSource());
        bare.setPlainText(qt(text));
        finishPainting();
    });

    std::vector<double> ours, theirs, views;
    constexpr int keysInATurn = 50;
    for (int turn = 0; turn < keystrokes / keysInATurn; ++turn) {
        focusOnRegister(bare);
        for (int number = 0; number < keysInATurn; ++number) {
            theirs.push_back(keystroke(bare, number));
            QTest::qWait(pauseMs);
        }
        focusOnRegister(editor);
        for (int number = 0; number < keysInATurn; ++number) {
            views.push_back(millisecondsOf([&] {
                ours.push_back(keystroke(editor, number));
                while (!document->isCurrent())
                    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
                finishPainting();
            }));
            QTest::qWait(pauseMs);
        }
    }
    std::vector<double> gestures;
    for (uint32_t space = 1; space <= 20; ++space)
        gestures.push_back(millisecondsOf([&] {
            window.workspace().perform([&](const FoundSignature&) {
                return gesture::setField({document->signature()->model().rootFlagsIndex() ? 1U : 0U}, Field::Space,
                                         space);
            });
            finishPainting();
        }));
    print(formatted("{}: key to paint {:.2f} ms, {:.2f} times a bare box ({:.2f} at the 99th percentile); all panels "
                    "follow in {:.1f} ms; a form edit takes {:.1f} ms; opening {:.0f} ms, {:.1f} times a bare box",
                    label, percentile(ours, 0.5), percentile(ours, 0.5) / percentile(theirs, 0.5),
                    percentile(ours, 0.99) / percentile(theirs, 0.99), percentile(views, 0.5),
                    percentile(gestures, 0.5), opening, opening / bareOpening));
}

} // namespace
} // namespace rootsig::benchmark

int main(int argc, char** argv) {
    using namespace rootsig::benchmark;
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    const QApplication application(argc, argv);
    rootsig::ui::setUpApplication();
    // Whichever box came first would otherwise pay for loading the syntax definitions.
    for (const bool hlsl : {false, true}) {
        QTextDocument text("x");
        KSyntaxHighlighting::SyntaxHighlighter highlighter(&text);
        rootsig::ui::setUpHighlighter(highlighter, hlsl);
    }
    measure("5 elements", "a.rootsig", smallSignature());
    measure("81 elements", "a.rootsig", bindlessSignature(81));
    measure("100 KB shader", "a.hlsl", shaderWith(smallSignature(), 100'000));
    measure("1 MB shader", "a.hlsl", shaderWith(smallSignature(), 1'000'000));
}
