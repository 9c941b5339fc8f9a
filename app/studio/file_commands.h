#pragma once

#include "app/studio/editor_tabs.h"
#include "core/output/export.h"

class QMenu;

namespace rootsig::ui {

/// Opening, saving, exporting and closing, with their dialogs.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Workspace& workspace, EditorTabs& tabs);

    void fillMenu(QMenu& menu);
    QMenu* exportMenu() const { return exportMenu_; }

    void open(const QString& path);
    /// As on the command line, where a line and a column may follow the path.
    void openArguments(const QStringList& arguments);
    void chooseFiles();
    void chooseFolder();
    /// Folders too, the latest first.
    static QStringList recentFiles();
    /// Asks about unsaved work; false if the user backs out, in which case nothing is closed.
    bool closeAll();

    /// Asks where to write, starting beside the active document; empty if the user backs out.
    QString chooseTarget(const QString& title, const QString& name, const QString& filter);
    /// Beside the active document, or else the last file used.
    QString suggestedPath(const QString& name) const;

signals:
    /// A folder or a pack is the project now; with an empty path, none is.
    void folderOpened(const QString& folder);
    /// The user has dealt with all unsaved work, and the tabs are still there.
    void aboutToCloseAll();

private:
    void fillRecent(QMenu& menu);

    bool save(Document& document);
    bool saveAs(Document& document);
    bool saveTo(Document& document, const QString& path);
    void exportAs(const ExportForm& form);
    bool mayClose(Document& document);
    void closeTab(int index);

    Workspace& workspace_;
    EditorTabs& tabs_;
    QMenu* exportMenu_;
};

} // namespace rootsig::ui
