#pragma once

#include "app/studio/main_window.h"
#include "tests/support/checks.h"

#include <QTreeView>

namespace rootsig::test {

/// Gives the process settings and recovery files of its own, and empties them.
void forgetEverything();

/// The real window, driven by key and mouse events.
class Studio {
public:
    /// Starts from empty settings, unless it is meant to be a later run.
    explicit Studio(bool laterRun = false);

    /// Writes a file into `folder`, and opens it.
    void open(const std::string& name, std::string_view content);
    /// Waits until the views have caught up with the text.
    void settle();

    ui::Document& document() { return *window.workspace().active(); }
    ui::SignatureEditor& editor() { return window.tabs().currentPage()->editor(); }
    QTreeView& tree() { return *find<QTreeView>("structure"); }
    QString text() { return qt(document().buffer().text()); }
    /// One line for each row, ranges indented: "1 Table pixel 1".
    QString rows(const QAbstractItemView* view = nullptr);
    static QString rowsOf(const QAbstractItemModel& model);
    QTextCursor lastMark(ui::CodeEditor::Layer layer);
    /// The messages of the notice bars in sight.
    QString notices();

    /// The visible control with this object name, or with no name given the first of its type.
    template <typename Control>
    Control* find(const QString& name = {}) {
        for (Control* control : window.findChildren<Control*>(name))
            if (control->isVisible())
                return control;
        qFatal("no visible control is named '%s'", qPrintable(name));
    }

    /// To whatever has the focus, so shortcuts apply.
    void press(const QKeySequence& keys);
    void type(const QString& characters);
    /// Types at the end of the text.
    void append(const QString& characters);
    /// Focuses the editor, with the cursor after the first match.
    void putCursorAfter(const QString& text);
    void clickRow(const ElementPath& path, Qt::KeyboardModifiers modifiers = {});
    void click(QWidget* control);
    void clickButton(const QString& text);
    /// Chooses from a combo box with the keyboard.
    void choose(const QString& combo, const QString& item);
    /// Triggers the menu action with this text, less its '&'.
    void trigger(const QString& action);
    /// Brings the dock with this title into sight.
    void showPanel(const QString& title) { trigger(title); }

    /// Arranges for the next message box to be answered with this button, or the next file dialog with this path.
    void willAnswer(const QString& answer) { answers_ << answer; }
    /// Leaves the dialogs to another window.
    void stopAnswering() { answerer_.stop(); }
    /// If set, gets each dialog that has no arranged answer, and each menu that holds up the test.
    std::function<void(QWidget&)> answerAnything;
    /// The texts of the message boxes so far.
    QString asked;

    Folder folder;
    ui::MainWindow window;

private:
    /// Delegated to, so that the settings are in place before the window reads them.
    explicit Studio(std::nullptr_t /*prepared*/);
    void answerDialog();

    QStringList answers_;
    QTimer answerer_;
};

} // namespace rootsig::test
